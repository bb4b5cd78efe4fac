//! The people in a gradebook, and the ways to find one.

use std::collections::BTreeSet;
use std::ops::Deref;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::identity::Identity;
use crate::formats::lookup::Lookup;
use crate::formats::sheet::folded;
use crate::formats::time::Time;

#[derive(Default)]
pub struct Person {
    /// This is their position among the sheet's rows.
    pub row: usize,
    pub id: String,
    pub name: String,
    /// This is their name in a download, where marking is anonymous.
    pub(crate) pseudonym: String,
    /// A plain folder of theirs may be called by any of these names, ids, logins and addresses.
    pub(crate) aliases: Vec<String>,
    pub(crate) group: String,
    pub(crate) is_locked: bool,
    pub handed_in: Option<Time>,
    pub due: Option<Time>,
    pub(crate) extended_to: Option<Time>,
    pub is_late: bool,
    pub(crate) is_draft: bool,
}

impl Person {
    pub fn identity(&self, platform: &'static str) -> Identity {
        let name = if self.name.is_empty() { &self.id } else { &self.name };
        Identity { name: name.clone(), id: Some((platform, self.id.clone())) }
    }
}

/// Each way of finding people gives their positions.
#[derive(Default)]
pub struct People {
    all: Vec<Person>,
    by_id: Lookup,
    by_label: Lookup,
    by_alias: Lookup,
    by_name: Lookup,
    by_group: Lookup,
}

impl FromIterator<Person> for People {
    fn from_iter<I: IntoIterator<Item = Person>>(all: I) -> Self {
        let mut people = Self::default();
        for (at, person) in all.into_iter().enumerate() {
            people.by_id.add(folded(&person.id), at);
            people.by_label.add(person.identity("").label(), at);
            people.by_label.add(person.id.clone(), at);
            for alias in person.aliases.iter().map(|alias| folded(alias)) {
                if let Some((user, _)) = alias.split_once('@') {
                    people.by_alias.add(user.to_owned(), at);
                }
                people.by_alias.add(alias, at);
            }
            name_keys(&person.name).into_iter().for_each(|key| people.by_name.add(key, at));
            name_keys(&person.group).into_iter().for_each(|key| people.by_group.add(key, at));
            people.all.push(person);
        }
        people
    }
}

impl Deref for People {
    type Target = [Person];

    fn deref(&self) -> &[Person] {
        &self.all
    }
}

impl People {
    pub(crate) fn with_id(&self, id: &str) -> &[usize] {
        self.by_id.get(&folded(id))
    }

    pub(crate) fn with_label_or_id(&self, name: &str) -> &[usize] {
        self.by_label.get(name)
    }

    /// An address also counts by its part before the `@`.
    pub(crate) fn with_alias(&self, alias: &str) -> &[usize] {
        self.by_alias.get(&folded(alias))
    }

    pub(crate) fn with_name(&self, name: &str) -> Vec<usize> {
        self.alike(&self.by_name, name, |person| &person.name)
    }

    pub(crate) fn with_group(&self, name: &str) -> Vec<usize> {
        self.alike(&self.by_group, name, |person| &person.group)
    }

    pub(crate) fn have_names(&self) -> bool {
        !self.by_name.is_empty()
    }

    fn alike(&self, lookup: &Lookup, name: &str, theirs: fn(&Person) -> &str) -> Vec<usize> {
        let candidates: BTreeSet<_> = name_keys(name).iter().flat_map(|key| lookup.get(key)).copied().collect();
        candidates.into_iter().filter(|at| are_the_same(name, theirs(&self.all[*at]))).collect()
    }
}

/// Two names that are the same have one of these keys in common.
fn name_keys(name: &str) -> [String; 2] {
    let words = words_of(&folded(name));
    let sorted: BTreeSet<_> = words.iter().map(String::as_str).collect();
    [Vec::from_iter(sorted).join(" "), words.concat()]
}

pub(crate) fn are_the_same(one: &str, other: &str) -> bool {
    names_agree(one, other) && names_agree(other, one)
}

/// Says whether the name on a submission has all of the name in a row. Platforms drop punctuation, and reorder names.
pub(crate) fn names_agree(submission: &str, row: &str) -> bool {
    // A sheet in a spreadsheet's own code page has lost its accented letters.
    let is_garbled = row.contains(char::REPLACEMENT_CHARACTER);
    let [submission, row] = [submission, row]
        .map(|name| words_of(&folded(name).chars().filter(|c| c.is_ascii() || !is_garbled).collect::<String>()));
    let has_all = BTreeSet::from_iter(&row).is_subset(&BTreeSet::from_iter(&submission));
    !row.is_empty() && (has_all || submission.concat() == row.concat())
}

fn words_of(name: &str) -> Vec<String> {
    let name: String = name.nfd().filter(|c| !is_combining_mark(*c) && !"'’`\"".contains(*c)).collect();
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
