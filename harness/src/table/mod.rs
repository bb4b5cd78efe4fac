//! Case tables: finding them, reading them, and every mistake in them.

mod case;
mod discover;
mod error;
mod fields;
mod fixture;
mod handed_in;
mod ordinary_tests;
mod own;
mod read;
mod read_case;
mod relate;
mod settings;
mod targets;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

pub use case::{Case, Expectation, Kind, Limits, Pin, TEST_PASSES, TextPattern};
pub use error::{Source, TableError};
pub use handed_in::{HandedIn, Slip};
pub use ordinary_tests::{Listing, TEST_KEYS, ungraded_files};
pub use own::{MAX_OWN_BYTES, Own};
pub use read::TABLE_KEYS;
pub use read_case::CASE_KEYS;
pub use targets::Targets;

use crate::home::Home;
use crate::shape::Shape;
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
    /// If it is `"by": "student"`.
    pub own: Option<Own>,
    /// Whether it says `"hidden": false`, and is not just public by default.
    pub is_declared_public: bool,
    /// Whether grading counts it as one case.
    pub is_all_or_nothing: bool,
    /// By implementation, the sentence for a student whose outcomes match it.
    pub mistakes: Vec<(String, String)>,
    pub cases: Vec<Case>,
    /// The files that `$file` refers to, from the root.
    pub fixtures: BTreeSet<String>,
    extends: Option<(String, Span)>,
}

/// The exercise's tables in name order, as far as they could be read, and the mistakes in them.
///
/// Without a `shape`, the names of functions, checks and implementations go unchecked.
pub fn load(home: &Home, shape: Option<&Shape>) -> (Vec<Table>, Vec<TableError>) {
    let mut errors = Vec::new();
    let files = discover::table_files(home, &mut errors);
    let mut fixtures = fixture::Fixtures::new(home);
    let mut tables: Vec<_> = files
        .iter()
        .filter_map(|(name, path)| read::table(name, path, home, shape, &mut fixtures, &mut errors))
        .collect();
    // A name that seems unused may stand in the part that could not be read.
    let all_read = errors.iter().all(|error| error.about_pins);
    let names: Vec<_> = files.keys().map(String::as_str).collect();
    relate::link(&mut tables, &names, &mut errors);
    ordinary_tests::check_files(&tables, home, shape, &mut errors);
    own::check_tables(&tables, home, all_read, &mut errors);
    if let Some(shape) = shape {
        relate::check_declarations(home, shape, &mut errors);
        if all_read {
            relate::check_everything_is_used(&tables, home, shape, &mut errors);
            targets::check(&tables, home, shape, &mut errors);
        }
    }
    (tables, errors)
}

/// The table at `index`, then the one it extends, and so on.
pub(crate) fn lineage(tables: &[Table], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |&index| tables[index].parent)
}
