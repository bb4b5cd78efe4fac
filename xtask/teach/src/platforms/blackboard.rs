//! Blackboard: its downloads, and its Grade Center's export.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::common::delivery::{Delivery, is_number};
use super::common::identity::Identity;
use super::common::people::Person;
use super::common::platform::Platform;
use super::common::roster::{self, OutOf, Roster, Unmatched};
use crate::formats::sheet::{Row, Sheet};
use crate::formats::time::Time;

const NAME: &str = "Blackboard";
/// A cell says one of these before it has a mark.
const UNMARKED: &[&str] = &["needs grading", "needs marking", "in progress"];

pub(crate) struct Blackboard;

impl Platform for Blackboard {
    fn name(&self) -> &'static str {
        NAME
    }

    /// A name is `ASSIGNMENT_USERNAME_attempt_2026-03-01-23-59-59`, and then `_FILENAME` or `.txt`. `attempt` may be
    /// translated.
    fn delivery(&self, name: &str, _is_file: bool) -> Option<Delivery> {
        let is_time = |part: &str| {
            let numbers = part.split('.').next().unwrap_or_default().split('-');
            numbers.map(|number| is_number(number).then_some(number.len())).eq([4, 2, 2, 2, 2, 2].map(Some))
        };
        let parts: Vec<_> = name.split('_').collect();
        let at = (3..parts.len()).find(|at| is_time(parts[*at]))?;
        let is_receipt = at + 1 == parts.len();
        // The download's own name ends with a time too.
        if is_receipt && !name.ends_with(".txt") {
            return None;
        }
        Some(Delivery {
            // It has the assignment's name in it until it is settled.
            from: user(parts[..at - 1].join("_")),
            time: Some(Time::read(parts[at].trim_end_matches(".txt"))),
            is_receipt,
            file_name: if is_receipt { name.to_owned() } else { parts[at + 1..].join("_") },
            ..Delivery::default()
        })
    }

    /// Both names may hold underscores. The assignment's is what all the entries start with.
    fn settle(&self, deliveries: &mut [&mut Delivery]) {
        let heads: Vec<Vec<_>> =
            deliveries.iter().map(|it| it.from.name.split('_').map(str::to_owned).collect()).collect();
        let is_common = |at: &usize| heads.iter().all(|head| at + 1 < head.len() && head[*at] == heads[0][*at]);
        let common = (0..heads.first().map_or(0, Vec::len)).take_while(is_common).count();
        for (delivery, head) in deliveries.iter_mut().zip(&heads) {
            delivery.from = user(head[common..].join("_"));
            delivery.rival_ids = (1..common).map(|at| head[at..].join("_")).collect();
        }
    }

    /// Usernames may all start alike too. Their start is the one that finds more rows than any other.
    fn identify(&self, senders: Vec<(&mut Identity, &mut Vec<String>)>, roster: &Roster) {
        let starts = senders.iter().flat_map(|(it, rivals)| rivals.iter().filter_map(|id| id.strip_suffix(&it.name)));
        let rows = |start: &str| {
            senders.iter().filter(|(it, _)| !roster.people.with_id(&format!("{start}{}", it.name)).is_empty()).count()
        };
        let starts: BTreeSet<_> = starts.chain([""]).collect();
        let ranked: BTreeSet<_> = starts.into_iter().map(|start| (rows(start), start.to_owned())).collect();
        let [.., (fewer, _), (most, start)] = &Vec::from_iter(ranked)[..] else { return };
        for (sender, rivals) in senders.into_iter().filter(|_| most > fewer && !start.is_empty()) {
            *sender = user(format!("{start}{}", sender.name));
            rivals.clear();
        }
    }

    fn roster(&self, sheet: &Sheet, title: Option<&str>) -> Result<Option<Roster>> {
        let marks: Vec<_> = (0..sheet.header.len()).filter(|at| parts_of(&sheet.header[*at]).is_some()).collect();
        let Some(&first) = marks.first() else { return Ok(None) };
        let id = sheet.column("Username").with_context(|| format!("{} has no column `Username`", sheet.name))?;
        // A column that Blackboard calculates is out of "up to" something.
        let open = marks.iter().copied().filter(|at| !sheet.header[*at].contains(": up to "));
        let column = roster::column(sheet, open, |it| {
            title.is_none_or(|title| it == title || parts_of(it).is_some_and(|(name, _)| name == title))
        })?;
        let cell = |row: &Row, title: &str| sheet.column(title).map_or("", |at| row.cell(at)).to_owned();
        let person = |(at, row): (usize, &Row)| {
            let name = format!("{} {}", cell(row, "First Name"), cell(row, "Last Name")).trim().to_owned();
            let aliases = vec![row.cell(id).to_owned(), cell(row, "Student ID"), name.clone()];
            Person { row: at, id: row.cell(id).to_owned(), name, aliases, ..Person::default() }
        };
        let (points, display) =
            parts_of(&sheet.header[column]).and_then(|(_, it)| it.split_once(' ')).unwrap_or_default();
        let names = ["Last Name", "First Name"].iter().filter_map(|title| sheet.column(title));
        Ok(Some(Roster {
            platform: NAME,
            column,
            needed: names.chain([id]).collect(),
            number_columns: first..sheet.header.len(),
            out_of: match display {
                "Percentage" | "Letter" | "Text" | "Complete/Incomplete" => OutOf::Words,
                // Thousands are grouped.
                _ if points.rsplit_once(',').is_some_and(|(_, end)| end.len() > 2) => {
                    OutOf::of(&points.replace(',', ""))
                }
                _ => OutOf::of(points),
            },
            unmarked: UNMARKED,
            is_matched_by_name: false,
            people: sheet.rows.iter().enumerate().map(person).filter(|person| !person.id.is_empty()).collect(),
            objection,
        }))
    }

    fn form_of_gradebook(&self) -> &'static str {
        "Blackboard's, with a title like `Lab [Total Pts: 10 Score] |123`"
    }

    fn marks_step(&self) -> &'static str {
        "Upload upload.csv to Blackboard, in the Grade Center."
    }
}

fn user(name: String) -> Identity {
    Identity { id: Some((NAME, name.clone())), name }
}

/// Gives `Lab 1` and `10 Score`, of `Lab 1 [Total Pts: 10 Score] |123456`.
fn parts_of(title: &str) -> Option<(&str, &str)> {
    let (name, scale) = title.rsplit_once("] |").filter(|(_, id)| is_number(id))?.0.rsplit_once(" [")?;
    Some((name, scale.split_once(": ")?.1))
}

fn objection(roster: &Roster, _sender: &Identity, rival_ids: &[String], _person: Option<&Person>) -> Option<Unmatched> {
    let has_rival = rival_ids.iter().any(|id| !roster.people.with_id(id).is_empty());
    has_rival.then_some("not filled, since it is not clear where the username starts in the file's name")
}
