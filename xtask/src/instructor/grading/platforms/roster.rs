//! Who is in a gradebook, whichever platform wrote it.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, bail};
use casebook::report;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Identity;
use crate::instructor::grading::sheet::{self, Sheet};
use crate::instructor::grading::time::Time;

/// Why a submission has no row, as a heading for all who share the reason.
pub type Unmatched = &'static str;

pub struct Roster {
    pub platform: &'static str,
    /// The one to fill.
    pub column: usize,
    /// The others that an upload must have.
    pub needed: Vec<usize>,
    /// Those that show how the file writes a number.
    pub number_columns: Range<usize>,
    pub out_of: OutOf,
    /// In lower case, the words in a cell that mean no more than an empty one.
    pub unmarked: &'static [&'static str],
    /// Whether its ids are other than those of a download.
    pub is_matched_by_name: bool,
    pub people: Vec<Person>,
    /// The platform's reason not to trust an id, given the sender, the rival readings of the id, and the id's row.
    pub doubt: fn(&Self, &Identity, &[String], Option<&Person>) -> Option<Unmatched>,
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

#[derive(Default)]
pub struct Person {
    /// Among the sheet's rows.
    pub row: usize,
    pub id: String,
    pub name: String,
    /// Their name in a download, where marking is anonymous.
    pub pseudonym: String,
    /// What a plain folder of theirs may be called: names, ids, logins and addresses.
    pub aliases: Vec<String>,
    pub group: String,
    pub is_locked: bool,
    pub handed_in: Option<Time>,
    pub extended_to: Option<Time>,
    pub is_late: bool,
    pub is_draft: bool,
}

impl Roster {
    pub const NO_ROW: Unmatched = "not matched to one row";

    /// A position in `people`: by the platform's id, or for a plain folder, by any cell that says who the student is.
    pub fn find(&self, student: &Identity, rival_ids: &[String]) -> Result<usize, Unmatched> {
        let name = sheet::folded(&student.name);
        let is_alias = |alias: String| alias == name || alias.split_once('@').is_some_and(|(user, _)| user == name);
        let is_theirs = |at: &usize| match &student.id {
            Some((platform, _)) if *platform != self.platform => false,
            Some(_) if self.is_matched_by_name => are_the_same(&student.name, &self.people[*at].name),
            Some((_, id)) => self.people[*at].id.eq_ignore_ascii_case(id),
            None => self.people[*at].aliases.iter().map(|alias| sheet::folded(alias)).any(is_alias),
        };
        let found = match (0..self.people.len()).filter(is_theirs).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            _ => None,
        };
        let person = found.map(|at| &self.people[at]);
        match student.id.as_ref().and_then(|_| (self.doubt)(self, student, rival_ids, person)) {
            Some(doubt) => Err(doubt),
            None => found.ok_or(Self::NO_ROW),
        }
    }

    /// The only one whom staff could mean by `name`.
    pub fn called(&self, name: &str) -> Option<usize> {
        let is_named = |at: &usize| self.identity(*at).label() == name || self.people[*at].id == name;
        let plain = Identity { name: name.to_owned(), id: None };
        (0..self.people.len()).find(is_named).or_else(|| self.find(&plain, &[]).ok())
    }

    pub fn identity(&self, at: usize) -> Identity {
        let Person { name, id, .. } = &self.people[at];
        Identity { name: if name.is_empty() { id } else { name }.clone(), id: Some((self.platform, id.clone())) }
    }

    /// Those in the one group that `sender` is named as. A download drops punctuation, so the exact name comes first.
    pub fn members_of(&self, sender: &Identity) -> Vec<usize> {
        let groups: BTreeSet<_> = self.people.iter().map(|it| &it.group).filter(|it| !it.is_empty()).collect();
        let alike: Vec<_> = groups.into_iter().filter(|group| are_the_same(&sender.name, group)).collect();
        let group = alike.iter().find(|group| alike.len() == 1 || ***group == sender.name);
        let group = group.filter(|_| sender.id.as_ref().is_some_and(|(platform, _)| *platform == self.platform));
        (0..self.people.len()).filter(|at| Some(&&self.people[*at].group) == group).collect()
    }
}

/// The only one of the `open` columns whose title, in lower case, is meant.
pub fn column(sheet: &Sheet, open: impl Iterator<Item = usize>, is_meant: impl Fn(&str) -> bool) -> Result<usize> {
    let open: Vec<_> = open.filter(|at| !sheet.header[*at].is_empty()).collect();
    let meant: Vec<_> = open.iter().filter(|at| is_meant(&sheet.header[**at].to_lowercase())).collect();
    let [&column] = meant[..] else {
        let titles: Vec<_> = open.iter().map(|at| format!("`{}`", sheet.header[*at])).collect();
        let titles = report::some_of(&titles, 30);
        bail!("name one column of {} to fill, with `--column`. No column is ever added; it has: {titles}", sheet.name)
    };
    Ok(column)
}

pub fn are_the_same(one: &str, other: &str) -> bool {
    names_agree(one, other) && names_agree(other, one)
}

/// Whether the name on a submission has all of the name in a row. Platforms drop punctuation, and reorder names.
pub fn names_agree(submission: &str, row: &str) -> bool {
    // A sheet in a spreadsheet's own code page has lost its accented letters.
    let is_garbled = row.contains(char::REPLACEMENT_CHARACTER);
    let words = |name: &str| -> Vec<String> {
        let name: String = sheet::folded(name).chars().filter(|c| c.is_ascii() || !is_garbled).collect();
        let name: String = name.nfd().filter(|c| !is_combining_mark(*c) && !"'’`\"".contains(*c)).collect();
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let (submission, row) = (words(submission), words(row));
    let has_all = BTreeSet::from_iter(&row).is_subset(&BTreeSet::from_iter(&submission));
    !row.is_empty() && (has_all || submission.concat() == row.concat())
}
