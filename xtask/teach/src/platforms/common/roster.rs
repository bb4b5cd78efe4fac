//! Who is in a gradebook, whichever platform wrote it.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, bail};
use casebook_engine::report;

use super::identity::{Contact, Identity};
use super::people::{People, Person};
use crate::formats::sheet::{self, Sheet};

/// This says why a submission has no row, as a heading for all who share the reason.
pub type Unmatched = &'static str;

pub struct Roster {
    pub(crate) platform: &'static str,
    /// This is the column to fill.
    pub column: usize,
    /// An upload must have these other columns.
    pub(crate) needed: Vec<usize>,
    /// These columns show how the file writes a number.
    pub(crate) number_columns: Range<usize>,
    pub(crate) out_of: OutOf,
    /// These words in a cell mean no more than an empty one. They are in lower case.
    pub unmarked: &'static [&'static str],
    /// Names have to match where the gradebook's ids are not those of a download.
    pub(crate) is_matched_by_name: bool,
    pub people: People,
    /// This gives the platform's reason not to trust an id, from the sender, the rival readings of the id, and the id's
    /// row.
    pub(crate) objection: fn(&Self, &Identity, &[String], Option<&Person>) -> Option<Unmatched>,
}

pub enum OutOf {
    Points(f64),
    Words,
    Unknown,
}

impl OutOf {
    pub fn of(points: &str) -> Self {
        sheet::number(points).map_or(Self::Unknown, Self::Points)
    }
}

impl Roster {
    pub(crate) const NO_ROW: Unmatched = "not matched to one row";

    /// Finds a position in `people`: by the platform's id, or for a plain folder, by any cell that says who the student
    /// is.
    pub fn find(&self, student: &Identity, rival_ids: &[String]) -> Result<usize, Unmatched> {
        let found = match &student.id {
            Some((platform, _)) if *platform != self.platform => None,
            Some(_) if self.is_matched_by_name => only(&self.people.with_name(&student.name)),
            Some((_, id)) => only(self.people.with_id(id)),
            None => only(self.people.with_alias(&student.name)),
        };
        let person = found.map(|at| &self.people[at]);
        match student.id.as_ref().and_then(|_| (self.objection)(self, student, rival_ids, person)) {
            Some(objection) => Err(objection),
            None => found.ok_or(Self::NO_ROW),
        }
    }

    /// Goes by the whole address, and then by the name. The start of the address counts only where there is no name.
    pub(crate) fn find_by_contact(&self, Contact { email, full_name }: &Contact) -> Result<usize, Unmatched> {
        let by_start = || match email.split_once('@') {
            Some((user, _)) if full_name.is_empty() => only(self.people.with_alias(user)),
            _ => None,
        };
        let found = only(self.people.with_alias(email)).or_else(|| only(&self.people.with_name(full_name)));
        found.or_else(by_start).ok_or(Self::NO_ROW)
    }

    /// Gives the only one whom staff could mean by `name`.
    pub(crate) fn called(&self, name: &str) -> Option<usize> {
        self.people.with_label_or_id(name).first().copied().or_else(|| only(self.people.with_alias(name)))
    }

    pub fn identity(&self, at: usize) -> Identity {
        self.people[at].identity(self.platform)
    }

    /// Gives those in the one group that `sender` is named as. Among names that are alike, the exact one wins.
    pub(crate) fn members_of(&self, sender: &Identity) -> Vec<usize> {
        if sender.id.as_ref().is_none_or(|(platform, _)| *platform != self.platform) {
            return Vec::new();
        }
        let mut members = self.people.with_group(&sender.name);
        let groups: BTreeSet<_> = members.iter().map(|at| &self.people[*at].group).collect();
        members.retain(|at| groups.len() == 1 || self.people[*at].group == sender.name);
        members
    }
}

fn only(positions: &[usize]) -> Option<usize> {
    positions.first().copied().filter(|_| positions.len() == 1)
}

/// Gives the only one of the `open` columns whose title, in lower case, is meant.
pub(crate) fn column(
    sheet: &Sheet,
    open: impl Iterator<Item = usize>,
    is_meant: impl Fn(&str) -> bool,
) -> Result<usize> {
    let open: Vec<_> = open.filter(|at| !sheet.header[*at].is_empty()).collect();
    let meant: Vec<_> = open.iter().filter(|at| is_meant(&sheet.header[**at].to_lowercase())).collect();
    let [&column] = meant[..] else {
        let titles: Vec<_> = open.iter().map(|at| format!("`{}`", sheet.header[*at])).collect();
        let titles = report::some_of(&titles, 30);
        bail!("name one column of {} to fill, with `--column`. No column is ever added; it has: {titles}", sheet.name)
    };
    Ok(column)
}
