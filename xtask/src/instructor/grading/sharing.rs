//! Pairs and groups: each member becomes a student with the shared work.

use anyhow::{Context, Result, bail, ensure};

use super::adjust::{self, rows::Row};
use super::intake::{Shared, Student};
use super::platforms::{Identity, Roster};

/// Puts a group's members in its place, and gives everyone what the gradebook says of their submission.
pub fn by_gradebook(students: &mut Vec<Student>, roster: &Roster) -> Result<()> {
    let members: Vec<_> = students.iter().map(|student| roster.members_of(&student.identity)).collect();
    let mut all = Vec::new();
    for (student, rows) in students.iter().zip(&members) {
        let has_own_work = |row: &usize| students.iter().any(|other| other.row_in(roster) == Ok(*row));
        let is_sure = members.iter().filter(|others| *others == rows).count() == 1 && !rows.iter().any(has_own_work);
        if rows.is_empty() || !is_sure {
            all.push(student.clone());
            continue;
        }
        all.extend(rows.iter().map(|row| Student {
            identity: roster.identity(*row),
            row: Some(*row),
            shares: Some(Shared { from: student.identity.clone(), is_group: true }),
            ..student.clone()
        }));
    }
    for student in &mut all {
        if let Ok(person) = student.row_in(roster).map(|row| &roster.people[row]) {
            student.time = student.time.take().or(person.handed_in.clone());
            student.extended_to = person.extended_to.clone();
            student.is_late |= person.is_late;
            student.is_draft = person.is_draft;
        }
    }
    *students = all;
    sort(students)
}

/// Gives each student with a `with` that other's work, and writes their full name in their rows. Returns notes.
pub fn by_rows(students: &mut Vec<Student>, rows: &mut [Row], roster: Option<&Roster>) -> Result<Vec<String>> {
    let (mut notes, mut renamed) = (Vec::new(), Vec::new());
    for row in rows.iter() {
        let Some(with) = &row.with else { continue };
        let at = share(students, &row.student, with, roster, &mut notes).context(row.place.clone())?;
        renamed.push((row.student.clone(), students[at].identity.label()));
    }
    for (name, label) in renamed {
        rows.iter_mut().filter(|row| row.student == name).for_each(|row| row.student = label.clone());
    }
    sort(students).map(|()| notes)
}

fn share(
    students: &mut Vec<Student>,
    name: &str,
    with: &str,
    roster: Option<&Roster>,
    notes: &mut Vec<String>,
) -> Result<usize> {
    let known: Vec<_> = students.iter().map(|student| &student.identity).collect();
    let owner = students[adjust::find(&known, with)?].clone();
    let row = roster.and_then(|roster| roster.called(name));
    let by_row = || students.iter().position(|it| row.is_some() && roster.and_then(|book| it.row_in(book).ok()) == row);
    let at = match adjust::meant(&known, name).is_empty() {
        true => by_row(),
        false => Some(adjust::find(&known, name)?),
    };
    let from = match &owner.shares {
        Some(Shared { from, is_group: false }) => {
            bail!("`{}` shares the work of `{}`; name that student", with.escape_debug(), from.label().escape_debug())
        }
        Some(group) => group.clone(),
        None => Shared { from: owner.identity.clone(), is_group: false },
    };
    let mut student = match (at, roster.zip(row)) {
        (Some(at), _) => students.remove(at),
        (None, Some((roster, row))) => Student { identity: roster.identity(row), row: Some(row), ..Student::default() },
        (None, None) if roster.is_some() => {
            bail!("`{}` is not one student of the gradebook; give their id there", name.escape_debug())
        }
        (None, None) => Student { identity: Identity { name: name.to_owned(), id: None }, ..Student::default() },
    };
    let label = student.identity.label();
    ensure!(student.identity != owner.identity, "`with` names another student, whose work this one shares");
    let is_owner = students.iter().filter_map(|it| it.shares.as_ref()).any(|it| it.from == student.identity);
    ensure!(!is_owner, "others share the work of `{}`; name one owner for them all", label.escape_debug());
    let has_other = student.shares.as_ref().is_some_and(|it| !it.is_group && it.from != from.from);
    ensure!(!has_other, "`{}` is already with someone else; keep one", label.escape_debug());
    if !student.items.is_empty() && student.shares.as_ref().is_none_or(|it| it.from != from.from) {
        notes.push(format!("{label} shares the work of {}, so what they handed in is not graded", from.from.label()));
    }
    let Student { items, time, is_late, has_typed, earlier_attempts, .. } = owner;
    student.extended_to = student.extended_to.or(owner.extended_to);
    students.push(Student { items, time, is_late, has_typed, earlier_attempts, shares: Some(from), ..student });
    Ok(students.len() - 1)
}

/// After names have changed. Marks are told apart by name, so no two may have the same.
pub fn sort(students: &mut [Student]) -> Result<()> {
    students.sort_by_cached_key(|student| (student.identity.name.to_lowercase(), student.identity.clone()));
    match students.windows(2).find(|pair| pair[0].identity.label() == pair[1].identity.label()) {
        Some(pair) => bail!("two submissions are those of `{}`; keep one", pair[0].identity.label().escape_debug()),
        None => Ok(()),
    }
}
