//! Checks that each row is about the student, and the work, that staff meant.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};

use super::Names;
use super::rows::Row;
use crate::intake::Student;
use crate::platforms::Roster;

fn students_and_senders(students: &[Student]) -> Names {
    Names::of(students.iter().flat_map(|student| [&student.identity, student.sender()]))
}

/// Refuses a cell that holds another student's row, as it does when its quote is closed by one in that row.
pub(crate) fn require_no_row_within_a_cell(rows: &[Row], students: &[Student], roster: Option<&Roster>) -> Result<()> {
    let names = students_and_senders(students);
    let is_known = |name: &&String| !names.meant(name).is_empty() || roster.is_some_and(|it| it.called(name).is_some());
    for row in rows {
        if let Some(name) = row.names_within_cells.iter().find(is_known) {
            let name = name.escape_debug();
            bail!(
                "{}: a quote here takes in what looks like the row of `{name}`; close it before that line",
                row.place
            );
        }
    }
    Ok(())
}

/// A group's number, or an id in a download, may be another student's id in the gradebook.
pub(crate) fn require_one_meaning(rows: &[Row], students: &[Student], roster: &Roster) -> Result<()> {
    let names = students_and_senders(students);
    let matched: HashSet<_> = students.iter().filter_map(|student| Some((&student.identity, student.row?))).collect();
    for (row, name) in rows.iter().flat_map(|row| row.with.iter().chain([&row.student]).map(move |it| (row, it))) {
        let Some(at) = roster.called(name) else { continue };
        let mut others = names.meant(name).into_iter().map(|it| &names.known[it]).filter(|it| it.label() != *name);
        if let Some(other) = others.find(|it| !matched.contains(&(*it, at))) {
            let [name, one, other] =
                [name, &other.label(), &roster.identity(at).label()].map(|it| it.escape_debug().to_string());
            bail!("{}: `{name}` could be `{one}` or `{other}`; write one of those", row.place);
        }
    }
    Ok(())
}

/// An extension is granted before the work comes. The gradebook tells such a student from a slip of the keyboard.
pub(crate) fn set_aside_the_absent(rows: &mut Vec<Row>, students: &[Student], roster: &Roster) -> Vec<String> {
    let names = students_and_senders(students);
    let by_row: HashMap<_, _> = students.iter().rev().filter_map(|student| Some((student.row?, student))).collect();
    let mut notes = Vec::new();
    rows.retain_mut(|row| {
        let is_unknown = names.meant(&row.student).is_empty();
        let Some(at) = is_unknown.then(|| roster.called(&row.student)).flatten() else { return true };
        if let Some(student) = by_row.get(&at) {
            row.student = student.identity.label();
        } else if row.score.is_none() && row.change.is_none() {
            notes.push(format!("{}: {} has handed in nothing yet", row.place, row.student));
            return false;
        }
        true
    });
    notes
}

/// Gives notes on marks that may be for work that a `with` set aside. A row of `sheet` was made for that work, so it is
/// refused.
pub(crate) fn marks_of_other_work(rows: &[Row], students: &[Student], sheet: &str) -> Result<Vec<String>> {
    let names = Names::of(students.iter().map(|student| &student.identity));
    let mut notes = Vec::new();
    for row in rows.iter().filter(|row| row.part.is_some()) {
        let [at] = names.meant(&row.student)[..] else { continue };
        if students[at].shares.as_ref().is_some_and(|it| it.has_other_work) {
            let fact = format!("{}: {} now shares another's work", row.place, names.known[at].label().escape_debug());
            ensure!(
                row.file != sheet,
                "{fact}; delete this row, or move it to the file of `--adjust` if it is for that work"
            );
            if row.score.is_some() || row.change.is_some() {
                notes.push(fact + ", and this mark still stands");
            }
        }
    }
    Ok(notes)
}
