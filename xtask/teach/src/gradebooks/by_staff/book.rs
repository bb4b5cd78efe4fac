//! What several markers have said of the same things, put together from their files in any order.
//!
//! Each marker numbers their statements on a subject, and each statement lists those that it replaces. One that no other
//! replaces stands. If two stand that differ, the markers disagree. No clock is used, since copies of the
//! results may be on machines whose clocks differ.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Statement<K, V> {
    about: K,
    /// There is none where the marker took it back.
    pub(crate) is: Option<V>,
    number: u32,
    /// The keys are other markers, and the values are the numbers of their statements.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    replacing: BTreeMap<String, u32>,
    /// The file that holds the statement gives this.
    #[serde(skip)]
    pub(crate) marker: String,
}

impl<K, V> Statement<K, V> {
    fn replaces(&self, other: &Self) -> bool {
        let is_later = self.marker == other.marker && self.number > other.number;
        is_later || self.replacing.get(&other.marker).is_some_and(|number| *number >= other.number)
    }

    pub(super) fn parts(&mut self) -> (&mut K, Option<&mut V>) {
        (&mut self.about, self.is.as_mut())
    }
}

#[derive(Clone)]
pub(crate) struct Book<K, V>(BTreeMap<K, Vec<Statement<K, V>>>);

impl<K, V> Default for Book<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord + Clone, V: Clone + PartialEq> Book<K, V> {
    pub(crate) fn add(&mut self, marker: &str, statements: Vec<Statement<K, V>>) {
        for statement in statements {
            self.0
                .entry(statement.about.clone())
                .or_default()
                .push(Statement { marker: marker.to_owned(), ..statement });
        }
    }

    /// Adds what a file of the instructor's says. Once that is edited, `source` has to differ, since nobody has seen it.
    pub(crate) fn start(&mut self, source: &str, about: K, is: V) {
        self.add(
            source,
            vec![Statement { about, is: Some(is), number: 1, replacing: BTreeMap::new(), marker: String::new() }],
        );
    }

    /// Replaces all that anyone has said on the subject so far.
    pub(crate) fn say(&mut self, marker: &str, about: K, is: Option<V>) {
        self.say_beside(marker, about, is, |_, _| false);
    }

    /// Leaves those of others' statements for which `stays` holds. It is told whether each stands now.
    pub(crate) fn say_beside(&mut self, marker: &str, about: K, is: Option<V>, stays: impl Fn(&V, bool) -> bool) {
        let statements = self.0.entry(about.clone()).or_default();
        let stands = |statement| !statements.iter().any(|other| other.replaces(statement));
        let mut replacing = BTreeMap::new();
        for other in statements.iter().filter(|it| it.marker != marker) {
            if other.is.as_ref().is_none_or(|theirs| !stays(theirs, stands(other))) {
                let number = replacing.entry(other.marker.clone()).or_default();
                *number = other.number.max(*number);
            }
        }
        // The marker's file may be an older copy than the one that others have seen.
        let numbers = statements
            .iter()
            .filter_map(|it| if it.marker == marker { Some(&it.number) } else { it.replacing.get(marker) });
        let number = numbers.max().map_or(1, |last| last.saturating_add(1));
        statements.retain(|it| it.marker != marker);
        statements.push(Statement { about, is, number, replacing, marker: marker.to_owned() });
    }

    /// Lists what stands on a subject, with who said it. To take something back is no disagreement.
    pub(crate) fn standing(&self, about: &K) -> Vec<(&str, &V)> {
        let statements = self.0.get(about).map_or(&[][..], Vec::as_slice);
        let standing = statements.iter().filter(|it| !statements.iter().any(|other| other.replaces(it)));
        let mut said = Vec::new();
        for statement in standing.filter_map(|it| Some((&*it.marker, it.is.as_ref()?))) {
            // Two copies of one marker's file say the same twice.
            if !said.contains(&statement) {
                said.push(statement);
            }
        }
        said
    }

    pub(crate) fn subjects(&self) -> impl Iterator<Item = &K> {
        self.0.keys()
    }

    pub(crate) fn said_by(&self, marker: &str) -> Vec<Statement<K, V>> {
        self.0.values().flatten().filter(|it| it.marker == marker).cloned().collect()
    }
}

/// Gives what all who spoke have said, if it is the same.
pub(crate) fn agreed<'a, V: PartialEq>(standing: &[(&str, &'a V)]) -> Option<&'a V> {
    let (_, first) = standing.first()?;
    standing.iter().all(|(_, other)| other == first).then_some(*first)
}
