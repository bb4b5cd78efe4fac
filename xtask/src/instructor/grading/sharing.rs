//! Pairs and groups: each member becomes a student with the shared work.

use anyhow::{Context, Result, bail, ensure};

use super::adjust::{self, rows::Row};
use super::intake::{Shared, Student};
use super::platforms::{self, Identity, Roster};
use super::sheet;

/// Puts a group's members in its place, and gives everyone what the gradebook says of their submission.
pub fn by_gradebook(students: &mut Vec<Student>, roster: &Roster) -> Result<()> {
    if let Some(platform) = platforms::ALL.into_iter().find(|it| it.name() == roster.platform) {
        let its =
            students.iter_mut().filter(|it| it.identity.platform().is_some_and(|it| it.name() == roster.platform));
        platform.identify(its.map(|it| (&mut it.identity, &mut it.rival_ids)).collect(), roster);
    }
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
            shares: Some(Shared { from: student.identity.clone(), is_group: true, ..Shared::default() }),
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
///
/// `absent` are those of a Classroom roster who have no clone.
pub fn by_rows(
    students: &mut Vec<Student>,
    rows: &mut [Row],
    roster: Option<&Roster>,
    absent: &[String],
) -> Result<Vec<String>> {
    let (mut notes, mut renamed) = (Vec::new(), Vec::new());
    for row in rows.iter() {
        let Some(with) = &row.with else { continue };
        let at = share(students, &row.student, with, roster, absent, &mut notes).context(row.place.clone())?;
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
    absent: &[String],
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
    if let Some(partner) = owner.shares.as_ref().and_then(|it| it.partner.as_ref()) {
        bail!("`{}` shares the work of `{}`; name that student", with.escape_debug(), partner.label().escape_debug())
    }
    let student = match (at, roster.zip(row)) {
        (Some(at), _) => students.remove(at),
        (None, Some((roster, row))) => Student { identity: roster.identity(row), row: Some(row), ..Student::default() },
        (None, None) if roster.is_some() => {
            bail!("`{}` is not one student of the gradebook; give their id there", name.escape_debug())
        }
        (None, None) => {
            let name = absent.iter().find(|it| sheet::folded(it) == sheet::folded(name)).with_context(|| {
                format!(
                    "there is no submission from `{}`; if that name is right, give `--gradebook`, or add an empty \
                     folder of that name to the download",
                    name.escape_debug()
                )
            })?;
            Student { identity: Identity { name: name.clone(), id: None }, ..Student::default() }
        }
    };
    let (label, before) = (student.identity.label(), student.shares.clone().unwrap_or_default());
    ensure!(student.identity != owner.identity, "`with` names another student, whose work this one shares");
    let is_owner =
        students.iter().filter_map(|it| it.shares.as_ref()?.partner.as_ref()).any(|it| *it == student.identity);
    ensure!(!is_owner, "others share the work of `{}`; name one owner for them all", label.escape_debug());
    let has_other = before.partner.is_some_and(|it| it != owner.identity);
    ensure!(!has_other, "`{}` is already with someone else; keep one", label.escape_debug());
    let from = owner.sender().clone();
    let has_other_work = !student.items.is_empty() && *student.sender() != from;
    if has_other_work {
        notes.push(format!("{label} shares the work of {}, so what they handed in is not graded", from.label()));
    }
    let Student { identity, shares, extended_to, items, time, is_late, has_typed, earlier_attempts, .. } = owner;
    let has_other_work = has_other_work || before.has_other_work;
    let shares =
        Some(Shared { from, is_group: shares.is_some(), partner: Some(identity), extended_to, has_other_work });
    students.push(Student { items, time, is_late, has_typed, earlier_attempts, shares, ..student });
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
