//! Whether each row is about the student, and the work, that staff meant.

use anyhow::{Result, bail, ensure};

use super::meant;
use super::rows::Row;
use crate::instructor::grading::intake::Student;
use crate::instructor::grading::platforms::Roster;

/// A group's number, or an id in a download, may be another student's id in the gradebook.
pub fn require_one_meaning(rows: &[Row], students: &[Student], roster: &Roster) -> Result<()> {
    let known: Vec<_> = students.iter().flat_map(|student| [&student.identity, student.sender()]).collect();
    for (row, name) in rows.iter().flat_map(|row| row.with.iter().chain([&row.student]).map(move |it| (row, it))) {
        let Some(at) = roster.called(name) else { continue };
        let mut others = meant(&known, name).into_iter().map(|it| known[it]).filter(|it| it.label() != *name);
        if let Some(other) =
            others.find(|it| !students.iter().any(|s| s.identity == **it && s.row_in(roster) == Ok(at)))
        {
            let [name, one, other] =
                [name, &other.label(), &roster.identity(at).label()].map(|it| it.escape_debug().to_string());
            bail!("{}: `{name}` could be `{one}` or `{other}`; write one of those", row.place);
        }
    }
    Ok(())
}

/// An extension is granted before the work comes. The gradebook tells such a student from a slip of the keyboard.
pub fn set_aside_the_absent(rows: &mut Vec<Row>, students: &[Student], roster: &Roster) -> Vec<String> {
    let known: Vec<_> = students.iter().flat_map(|student| [&student.identity, student.sender()]).collect();
    let mut notes = Vec::new();
    rows.retain_mut(|row| {
        let is_unknown = meant(&known, &row.student).is_empty();
        let Some(at) = is_unknown.then(|| roster.called(&row.student)).flatten() else { return true };
        if let Some(student) = students.iter().find(|student| student.row_in(roster) == Ok(at)) {
            row.student = student.identity.label();
        } else if row.score.is_none() && row.change.is_none() {
            notes.push(format!("{}: {} has handed in nothing yet", row.place, row.student));
            return false;
        }
        true
    });
    notes
}

/// Notes on marks that may be for work that a `with` set aside. A row of `sheet` was made for that work, so it is refused.
pub fn marks_of_other_work(rows: &[Row], students: &[Student], sheet: &str) -> Result<Vec<String>> {
    let (known, mut notes) = (Vec::from_iter(students.iter().map(|student| &student.identity)), Vec::new());
    for row in rows.iter().filter(|row| row.part.is_some()) {
        let [at] = meant(&known, &row.student)[..] else { continue };
        if students[at].shares.as_ref().is_some_and(|it| it.has_other_work) {
            let fact = format!("{}: {} now shares another's work", row.place, known[at].label().escape_debug());
            ensure!(
                row.file != sheet,
                "{fact}; delete this row, or move it to the file of `--adjust` if it is for that work"
            );
            notes.extend((row.score.is_some() || row.change.is_some()).then(|| fact + ", and this mark still stands"));
        }
    }
    Ok(notes)
}
