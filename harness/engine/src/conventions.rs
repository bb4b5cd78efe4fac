//! Where a language keeps an exercise's files, and the words that messages need for it.

use std::path::{Path, PathBuf};

use crate::paths::files_under;

/// Each language has one of these. Its paths are from an exercise's folder.
#[derive(Debug)]
pub struct Conventions {
    /// How a source's name ends, with the dot.
    pub extension: &'static str,
    /// The folder that holds the implementations. Each is one source, or a folder of them.
    pub source_folder: &'static str,
    /// The source that stands for an implementation which is a folder.
    pub folder_root: &'static str,
    /// The file that holds the exercise's settings.
    pub manifest: &'static str,
    /// The file that declares the implementations, functions and checks.
    pub declarations: &'static str,
    /// A file that would run as part of a student's own build, and that grading never runs.
    pub build_script: Option<&'static str>,
    /// The files and folders that an exercise is built from.
    pub inputs: &'static [&'static str],
    pub tests: TestFiles,
    pub words: Words,
}

/// What the tables need to know of a language's ordinary tests.
#[derive(Debug)]
pub struct TestFiles {
    pub folder: &'static str,
    /// Says whether the file with this path and this text has tests of its own to run.
    pub has_tests: fn(&str, &str) -> bool,
    /// Says whether a file with this text starts the exercise's program.
    pub starts_the_program: fn(&str) -> bool,
}

/// The parts of messages that differ between languages.
#[derive(Debug)]
pub struct Words {
    pub language: &'static str,
    /// The command that runs an exercise's cases, when the exercise's name follows it.
    pub test_command: &'static str,
    /// The command that a verb follows.
    pub verb_command: &'static str,
    /// The block in which functions are declared, and the part of it that lists the implementations.
    pub declaration_block: &'static str,
    pub implementation_list: &'static str,
    /// How an ordinary test is marked, and how it is switched off.
    pub test_marker: &'static str,
    pub ignore_marker: &'static str,
    /// A line by which a file of tests reaches `repaired`.
    pub import_of_repaired: &'static str,
    /// The remedy for a file of tests that does not compile.
    pub uncompiled_tests: &'static str,
    /// The remedy for a worker that starts and does not speak the protocol.
    pub silent_worker: &'static str,
    pub why_outcomes_vary: &'static str,
}

impl Conventions {
    /// Lists all that the exercise in `dir` is built from.
    pub fn inputs_in(&self, dir: &Path) -> Vec<PathBuf> {
        self.inputs.iter().flat_map(|part| files_under(&dir.join(part))).collect()
    }

    /// Gives the two places that an implementation can have: as one source, and as a folder.
    pub fn places_of(&self, implementation: &str) -> [String; 2] {
        let stem = format!("{}/{implementation}", self.source_folder);
        [format!("{stem}{}", self.extension), format!("{stem}/")]
    }

    /// Lists the files of one implementation of the exercise in `dir`.
    pub fn files_of(&self, dir: &Path, implementation: &str) -> Vec<PathBuf> {
        let places = self.places_of(implementation);
        places.iter().flat_map(|place| files_under(&dir.join(place.trim_end_matches('/')))).collect()
    }

    /// Says whether `path` belongs to an implementation of the exercise in `folder`. Both are from the course's root.
    pub fn belongs_to(&self, path: &str, folder: &str, implementation: &str) -> bool {
        let inside =
            if folder.is_empty() { Some(path) } else { path.strip_prefix(folder).and_then(|it| it.strip_prefix('/')) };
        let [source, own_folder] = self.places_of(implementation);
        inside.is_some_and(|inside| inside == source || inside.starts_with(&own_folder))
    }

    /// Gives the path that a file of the implementation `from` would have in the implementation `to`.
    pub fn counterpart(&self, path: &str, folder: &str, from: &str, to: &str) -> String {
        let from = format!("{}/{from}", self.source_folder);
        let to = format!("{}/{to}", self.source_folder);
        format!("{folder}{}", path[folder.len()..].replacen(&from, &to, 1))
    }
}
