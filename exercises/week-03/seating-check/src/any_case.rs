use std::collections::{BTreeMap, BTreeSet};

use crate::{Party, Problem};

/// The problems of a seating plan, in any order. An empty list means that it passes.
pub fn check_plan(party: &Party, plan: &str) -> Vec<Problem> {
    let mut problems = Vec::new();

    let mut tables: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (line, number) in plan.lines().zip(1..) {
        if let Some((table, names)) = line.split_once(':') {
            let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
            let known = party.tables.keys().find(|known| known.eq_ignore_ascii_case(table.trim()));
            tables.entry(known.map_or(table.trim(), String::as_str)).or_default().extend(names);
        } else if !line.trim().is_empty() {
            problems.push(Problem::Unreadable { line: number });
        }
    }

    for (&table, names) in &tables {
        let people: BTreeSet<_> = names.iter().collect();
        match party.tables.get(table) {
            None => problems.push(Problem::NoSuchTable(table.to_owned())),
            Some(&seats) if people.len() > seats => problems.push(Problem::TooFull(table.to_owned())),
            Some(_) => {}
        }
    }

    let mut mentions: BTreeMap<&str, usize> = BTreeMap::new();
    for name in tables.values().flatten() {
        *mentions.entry(name).or_default() += 1;
    }
    for guest in &party.guests {
        match mentions.remove(guest.as_str()) {
            None => problems.push(Problem::NotSeated(guest.clone())),
            Some(1) => {}
            Some(_) => problems.push(Problem::SeatedTwice(guest.clone())),
        }
    }
    problems.extend(mentions.into_keys().map(|name| Problem::NotInvited(name.to_owned())));

    for (one, other) in &party.apart {
        if tables.values().any(|names| names.contains(&one.as_str()) && names.contains(&other.as_str())) {
            problems.push(Problem::Together(one.clone(), other.clone()));
        }
    }
    problems
}
