//! Checks a seating plan that someone else wrote. The contract is in `README.md`.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

pub mod any_case;
pub mod ascii_spaces;
pub mod candidate;
pub mod counts_heads;
pub mod empty_names;
pub mod first_problem;
pub mod guests_only;
pub mod last_line_wins;
pub mod one_layout;
pub mod renumbered;
pub mod repaired;
pub mod set_per_table;

/// What the writer of a plan was told.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub guests: Vec<String>,
    /// Each table's name, and its number of seats.
    pub tables: BTreeMap<String, usize>,
    /// Pairs of guests who must not share a table.
    pub apart: Vec<(String, String)>,
}

/// One thing that is wrong with a plan. A case writes it as `Display` does.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Problem {
    Unreadable { line: usize },
    NoSuchTable(String),
    NotInvited(String),
    NotSeated(String),
    SeatedTwice(String),
    TooFull(String),
    Together(String, String),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable { line } => write!(f, "unreadable: line {line}"),
            Self::NoSuchTable(table) => write!(f, "no such table: {table}"),
            Self::NotInvited(name) => write!(f, "not invited: {name}"),
            Self::NotSeated(guest) => write!(f, "not seated: {guest}"),
            Self::SeatedTwice(guest) => write!(f, "seated twice: {guest}"),
            Self::TooFull(table) => write!(f, "too full: {table}"),
            Self::Together(one, other) => write!(f, "together: {one} and {other}"),
        }
    }
}
