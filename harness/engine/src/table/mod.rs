//! Finds and reads the tables of cases, and reports every error in them.
//!
//! Cases are data, so one table serves every implementation, the transcript and the grader. Tools can hide, import and
//! re-pin cases without editing code, and a change to a table needs no rebuild.

mod case;
mod discover;
mod error;
mod fields;
mod fixture;
mod handed_in;
mod load;
mod ordinary_tests;
mod own;
mod read;
mod read_case;
mod relate;
mod rules;
mod settings;
mod source;
mod spoilers;
mod syntax_error;
mod targets;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

pub use self::case::{Case, Expectation, Kind, Limits, Pin, TEST_PASSES, TextPattern};
pub use self::error::TableError;
pub use self::handed_in::{HandedIn, InvalidCase};
pub use self::load::load;
pub use self::ordinary_tests::{Listing, TEST_KEYS, ungraded_files};
pub use self::own::MAX_OWN_BYTES;
pub use self::read::TABLE_KEYS;
pub use self::read_case::CASE_KEYS;
pub use self::rules::RULE_KEYS;
pub use self::source::Source;
pub use self::spoilers::spoilers_path;
pub use self::targets::Targets;
use crate::value::Span;

/// The largest table or fixture file.
pub const MAX_FILE_BYTES: usize = 16 << 20;

#[derive(Clone, Debug)]
pub struct Table {
    pub name: String,
    pub path: PathBuf,
    pub source: Arc<Source>,
    pub kind: Kind,
    /// What its cases call: a function, a program, or a file of tests from the exercise's folder.
    pub function: String,
    /// The index of the table that this one extends.
    pub parent: Option<usize>,
    /// A table by the student is never public, since the course has the model answer in it.
    pub hidden: bool,
    /// The table's further settings, if it says `"by": "student"`.
    pub own: Option<Own>,
    /// Whether it says `"hidden": false`, and is not just public by default.
    pub is_declared_public: bool,
    /// Whether grading counts it as one case.
    pub is_all_or_nothing: bool,
    /// The sentence for a student whose outcomes match an implementation's, by implementation.
    pub mistakes: Vec<(String, String)>,
    pub cases: Vec<Case>,
    /// The files that `$file` refers to, from the root.
    pub fixtures: BTreeSet<String>,
    extends: Option<(String, Span)>,
}

/// Gives the table at `index`, then the one it extends, and so on.
pub(crate) fn lineage(tables: &[Table], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |&index| tables[index].parent)
}

/// The settings of a table that students fill.
#[derive(Clone, Debug)]
pub struct Own {
    /// The share of the exercise's mark that the cases earn. The repair earns the rest.
    pub share: f64,
    pub max_cases: usize,
    /// The ids of the cases that come after those, and so do not count.
    pub left_out: Vec<String>,
    /// An empty case with the table's checks, rules and limits.
    pub template: Case,
}

impl Own {
    /// Gives the limits that each of a student's cases has.
    pub fn limits(&self) -> Limits {
        self.template.limits
    }
}
