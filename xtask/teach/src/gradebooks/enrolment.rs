//! Joins what a roster or a gradebook says of each student to their work.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use casebook_engine::report;

use super::assignment::Due;
use crate::intake::{SharedWork, Student};
use crate::platforms::classroom::{Classroom, Member};
use crate::platforms::{self, Identity, Roster};

/// Gives each clone its owner's name, and returns the students with no clone. `notes` is told who is left over.
pub(crate) fn by_classroom(
    students: &mut Vec<Student>,
    classroom: &Classroom,
    notes: &mut Vec<String>,
) -> Result<Vec<Student>> {
    let folders: Vec<_> = students.iter().map(|student| &*student.identity.name).collect();
    let owners = classroom.owners(&folders)?;
    let named = |member: &Member, student: Student| Student {
        identity: Identity { name: member.name.clone(), ..student.identity },
        contact: member.contact.clone(),
        ..student
    };
    let mut strangers = Vec::new();
    let mut staff = Vec::new();
    for (student, owner) in std::mem::take(students).into_iter().zip(&owners) {
        match owner.map(|at| &classroom.members[at]) {
            Some(member) if member.is_staff => staff.push(member.name.clone()),
            Some(member) => students.push(named(member, student)),
            None => {
                strangers.push(student.identity.name.clone());
                students.push(student);
            }
        }
    }
    let present: HashSet<_> = owners.into_iter().flatten().collect();
    let absent = classroom.members.iter().enumerate().filter(|(at, member)| !present.contains(at) && !member.is_staff);
    let absent: Vec<_> = absent.map(|(_, member)| named(member, Student::default())).collect();
    for (what, names) in [
        ("not in the roster, and graded under the folder's name", strangers),
        ("staff in the roster, so not graded", staff),
        ("in the roster, with no clone", absent.iter().map(|student| student.identity.label()).collect()),
    ] {
        if !names.is_empty() {
            notes.push(format!("{what}: {}", report::some_of(&names, usize::MAX)));
        }
    }
    sort(students)?;
    Ok(absent)
}

/// Puts a group's members in its place, and gives everyone what the gradebook says of their submission.
pub(crate) fn by_gradebook(students: &mut Vec<Student>, roster: &Roster) -> Result<()> {
    if let Some(platform) = platforms::named(roster.platform) {
        let its =
            students.iter_mut().filter(|it| platforms::of(&it.identity).is_some_and(|it| it.name() == roster.platform));
        platform.identify(its.map(|it| (&mut it.identity, &mut it.rival_ids)).collect(), roster);
    }
    for student in students.iter_mut() {
        student.row = student.row_in(roster).ok();
    }
    replace_groups_by_members(students, roster);
    for student in students.iter_mut() {
        let Some(person) = student.row.map(|row| &roster.people[row]) else { continue };
        if student.time.is_none() {
            student.time = person.handed_in.clone();
            student.is_timed_by_gradebook = true;
        }
        student.extended_to = person.extended_to.clone();
        student.is_late |= person.is_late;
        student.is_draft = person.is_draft;
    }
    sort(students)
}

fn replace_groups_by_members(students: &mut Vec<Student>, roster: &Roster) {
    let members: Vec<_> = students.iter().map(|student| roster.members_of(&student.identity)).collect();
    let with_own_work: HashSet<_> = students.iter().filter_map(|student| student.row).collect();
    let mut claims = HashMap::<_, usize>::new();
    for rows in members.iter() {
        *claims.entry(rows).or_default() += 1;
    }
    for (student, rows) in std::mem::take(students).into_iter().zip(&members) {
        if rows.is_empty() || claims[rows] > 1 || rows.iter().any(|row| with_own_work.contains(row)) {
            students.push(student);
            continue;
        }
        students.extend(rows.iter().map(|row| Student {
            identity: roster.identity(*row),
            row: Some(*row),
            shares: Some(SharedWork { from: student.identity.clone(), is_group: true, ..SharedWork::default() }),
            ..student.clone()
        }));
    }
}

/// Gives each student the deadline that the gradebook has for them.
///
/// It has one for everybody. If nobody's is the `usual` one, staff have moved that, and only later ones count.
pub(crate) fn give_own_deadlines(students: &mut [Student], roster: &Roster, usual: Due) {
    let minute = |time: jiff::civil::DateTime| (time.date(), time.hour(), time.minute());
    let mut deadlines = roster.people.iter().filter_map(|person| usual.on_its_clock(person.due.as_ref()?));
    let knows_the_usual = deadlines.any(|time| minute(time) == minute(usual.time));
    for student in students {
        let own = student.row.and_then(|row| roster.people[row].due.clone());
        student.due = own.filter(|own| knows_the_usual || usual.on_its_clock(own).is_none_or(|own| own > usual.time));
    }
}

/// Sorts students whose names have changed. Marks are told apart by name, so no two may have the same.
pub(crate) fn sort(students: &mut [Student]) -> Result<()> {
    students.sort_by_cached_key(|student| (student.identity.name.to_lowercase(), student.identity.clone()));
    match students.windows(2).find(|pair| pair[0].identity.label() == pair[1].identity.label()) {
        Some(pair) => bail!("two submissions are those of `{}`; keep one", pair[0].identity.label().escape_debug()),
        None => Ok(()),
    }
}
