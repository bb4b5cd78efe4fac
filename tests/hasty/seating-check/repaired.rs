//! Judges seats and pairs line by line, so a table that takes several lines can be too full or hold a pair unnoticed.

use crate::{Party, Problem};

/// The problems of a seating plan, in any order. An empty list means that it passes.
pub fn check_plan(party: &Party, plan: &str) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut seated = Vec::new();
    for (line, text) in (1..).zip(plan.lines()) {
        if text.trim().is_empty() {
            continue;
        }
        let Some((table, names)) = text.split_once(':') else {
            problems.push(Problem::Unreadable { line });
            continue;
        };
        let table = table.trim();
        let names: Vec<&str> = names.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
        let people: std::collections::BTreeSet<&str> = names.iter().copied().collect();
        match party.tables.get(table) {
            None => problems.push(Problem::NoSuchTable(table.to_owned())),
            Some(&seats) if people.len() > seats => problems.push(Problem::TooFull(table.to_owned())),
            Some(_) => {}
        }
        for (one, other) in &party.apart {
            if people.contains(one.as_str()) && people.contains(other.as_str()) {
                problems.push(Problem::Together(one.clone(), other.clone()));
            }
        }
        seated.extend(names);
    }
    for name in &seated {
        if !party.guests.iter().any(|guest| guest == name) {
            problems.push(Problem::NotInvited(name.to_string()));
        }
    }
    for guest in &party.guests {
        match seated.iter().filter(|name| *name == guest).count() {
            0 => problems.push(Problem::NotSeated(guest.clone())),
            1 => {}
            _ => problems.push(Problem::SeatedTwice(guest.clone())),
        }
    }
    problems.sort();
    problems.dedup();
    problems
}
