//! Gives each student with a `with` their partner's work.
//!
//! A partner or a group's member is made a student with the shared work before anything is marked. After that, only the
//! zip of feedback has to know of groups.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};

use super::Names;
use super::rows::Row;
use crate::formats::sheet;
use crate::gradebooks::enrolment;
use crate::gradebooks::file_names::MARKING;
use crate::intake::{SharedWork, Student};
use crate::platforms::Roster;

/// Gives each student with a `with` that other's work, and writes their full name in their rows. Returns notes.
///
/// `absent` are those of a Classroom roster who have no clone.
pub(crate) fn by_rows(
    students: &mut Vec<Student>,
    rows: &mut Vec<Row>,
    roster: Option<&Roster>,
    absent: &[Student],
) -> Result<Vec<String>> {
    let mut pairing = Pairing {
        names: Names::of(students.iter().map(|student| &student.identity)),
        by_row: students.iter().enumerate().rev().filter_map(|(at, student)| Some((student.row?, at))).collect(),
        absent: absent.iter().map(|student| (sheet::folded(&student.identity.name), student)).collect(),
        owners: HashSet::new(),
        notes: Vec::new(),
        students,
        roster,
    };
    let mut labels = HashMap::new();
    let mut disputes = Vec::new();
    for row in rows.iter_mut() {
        let Some(with) = row.with.clone() else { continue };
        match pairing.share(&row.student, &with) {
            Ok(label) => _ = labels.insert(row.student.clone(), label),
            // Two markers' files may clash, and it takes a page that opens to settle that.
            Err(cause) if row.file == MARKING => {
                row.dispute = Some(format!("{} cannot be with {with}: {cause}", row.student));
                row.with = None;
                disputes.push(Row { student: with.clone(), dispute: row.dispute.clone(), ..Row::default() });
                if pairing.names.meant(&row.student).is_empty() {
                    *row = Row { student: with, ..Row::default() };
                }
            }
            Err(cause) => return Err(cause.context(row.place.clone())),
        }
    }
    rows.extend(disputes);
    for row in rows {
        if let Some(label) = labels.get(&row.student) {
            row.student = label.clone();
        }
    }
    let notes = pairing.notes;
    enrolment::sort(students)?;
    Ok(notes)
}

struct Pairing<'a> {
    students: &'a mut Vec<Student>,
    roster: Option<&'a Roster>,
    /// The names are in the order of the students.
    names: Names,
    /// A row of the gradebook gives a position among the students.
    by_row: HashMap<usize, usize>,
    absent: HashMap<String, &'a Student>,
    /// These are the positions of those whose work another shares.
    owners: HashSet<usize>,
    notes: Vec<String>,
}

impl Pairing<'_> {
    /// Gives the label of the student whom `name` means.
    fn share(&mut self, name: &str, with: &str) -> Result<String> {
        let owner_at = self.names.find(with)?;
        let owner = self.students[owner_at].clone();
        if let Some(partner) = owner.shares.as_ref().and_then(|it| it.partner.as_ref()) {
            let partner = partner.label();
            bail!("`{}` shares the work of `{}`; name that student", with.escape_debug(), partner.escape_debug())
        }
        let at = self.find_or_add(name)?;
        let student = self.students[at].clone();
        let label = student.identity.label();
        let before = student.shares.clone().unwrap_or_default();
        ensure!(at != owner_at, "`with` names another student, whose work this one shares");
        let shown = label.escape_debug();
        ensure!(!self.owners.contains(&at), "others share the work of `{shown}`; name one owner for them all");
        ensure!(
            before.partner.is_none_or(|it| it == owner.identity),
            "`{shown}` is already with someone else; keep one"
        );
        let from = owner.sender().clone();
        let has_other_work = student.work.is_some() && *student.sender() != from;
        if has_other_work {
            self.notes
                .push(format!("{label} shares the work of {}, so what they handed in is not graded", from.label()));
        }
        self.owners.insert(owner_at);
        self.students[at] = Student {
            items: owner.items,
            work: owner.work,
            time: owner.time,
            is_timed_by_gradebook: owner.is_timed_by_gradebook,
            is_late: owner.is_late,
            has_typed: owner.has_typed,
            earlier_attempts: owner.earlier_attempts,
            shares: Some(SharedWork {
                from,
                is_group: owner.shares.is_some(),
                partner: Some(owner.identity),
                due: owner.due,
                extended_to: owner.extended_to,
                has_other_work: has_other_work || before.has_other_work,
            }),
            ..student
        };
        Ok(label)
    }

    /// One who handed in nothing is added, if the gradebook or the roster has them.
    fn find_or_add(&mut self, name: &str) -> Result<usize> {
        if !self.names.meant(name).is_empty() {
            return self.names.find(name);
        }
        let absent = self.absent.get(&sheet::folded(name)).copied();
        let student = match (absent, self.roster) {
            (Some(student), Some(roster)) if student.contact.is_some() => {
                Student { row: student.row_in(roster).ok(), ..student.clone() }
            }
            (_, Some(roster)) => {
                let row = roster.called(name).with_context(|| {
                    format!("`{}` is not one student of the gradebook; give their id there", name.escape_debug())
                })?;
                Student { identity: roster.identity(row), row: Some(row), ..Student::default() }
            }
            (Some(student), None) => student.clone(),
            (None, None) => bail!(
                "there is no submission from `{}`; if that name is right, give `--gradebook`, or add an empty folder \
                 of that name to the download",
                name.escape_debug()
            ),
        };
        if let Some(at) = student.row.and_then(|row| self.by_row.get(&row)) {
            return Ok(*at);
        }
        let at = self.students.len();
        self.by_row.extend(student.row.map(|row| (row, at)));
        self.names.push(&student.identity);
        self.students.push(student);
        Ok(at)
    }
}
