//! Expands the includes of a handbook. The contract is in `README.md`.

use std::collections::BTreeMap;
use std::fmt;

pub mod candidate;
pub mod capped;
pub mod depth_limit;
pub mod joined_names;
pub mod missing_first;
pub mod repaired;
pub mod seen_before;
pub mod short_memory;
pub mod trims_name;

/// The lines of each file, by its name.
pub type Files = BTreeMap<String, Vec<String>>;

/// Why a file could not be expanded, with the name of the file at fault.
#[derive(Debug)]
pub enum IncludeError {
    Missing(String),
    Cycle(String),
}

impl fmt::Display for IncludeError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing(name) => write!(out, "no file named '{name}'"),
            Self::Cycle(name) => write!(out, "'{name}' includes itself"),
        }
    }
}

impl std::error::Error for IncludeError {}
