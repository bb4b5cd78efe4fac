//! Plans the order of a build. The contract is in `README.md`.

use std::collections::BTreeMap;

use serde::Deserialize;

pub mod all_users;
pub mod any_case;
pub mod candidate;
pub mod countdown;
pub mod depth_first;
pub mod joined_names;
pub mod moved_back;
pub mod repaired;
pub mod skips_empty;
pub mod whole_project;

/// What each target needs to have been built before it.
#[derive(Debug, Deserialize)]
pub struct Project(BTreeMap<String, Vec<String>>);

impl Project {
    /// The targets that have an entry, by name.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// What a target needs directly. One with no entry needs nothing.
    pub fn needs(&self, target: &str) -> impl Iterator<Item = &str> {
        self.0.get(target).into_iter().flatten().map(String::as_str)
    }
}
