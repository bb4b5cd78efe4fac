//! Builds an adopted exercise: a crate with its author's own layout, whose whole `src/` is the student's.

mod authors_tests;
mod blanks;
mod helpers;
mod steps;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

pub use self::authors_tests::{spelled_tests, tests_alone, without_tests};
pub use self::blanks::{differs_only_in_blanks, has_blanks};
pub use self::helpers::mark_helpers;
pub(crate) use self::steps::AdoptedBuild;

/// A file of tests in this folder is a module of the crate's root, and so sees private items.
pub const INSIDE_TESTS: &str = "tests/inside";

/// A crate without tests gets one of this name, so that compiling is a case.
pub const COMPILES: &str = "compiles";

/// What a recipe knows of an adopted crate.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Adopted {
    pub binaries: Vec<Binary>,
    /// The files and folders that its tests may read, from the exercise's folder.
    pub data: Vec<String>,
    /// Whether the whole task is to put a value in the place of each `todo!()` in its tests.
    pub blanks: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Binary {
    pub name: String,
    /// The crate's root, from the course's root.
    pub source: String,
}

impl Binary {
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

/// Lists the files of an exercise's `data`. A dot file may be a test's input, so those count too.
pub fn data_files(dir: &Path, data: &[String]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for part in data {
        let entries = WalkDir::new(dir.join(part)).follow_links(true).sort_by_file_name().into_iter().flatten();
        files.extend(entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path));
    }
    files
}
