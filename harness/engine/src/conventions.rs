//! Where a language keeps an exercise's files, and the words that messages need for it.

use std::path::{Path, PathBuf};

use crate::declarations::{CANDIDATE, REPAIRED};
use crate::paths::files_under;

/// An adopted exercise keeps each near miss in a folder of its own under this one.
pub const NEAR_MISSES: &str = "near-misses";

/// Each language has one of these for each of its layouts. Its paths are from an exercise's folder.
#[derive(Debug)]
pub struct Conventions {
    pub layout: Layout,
    /// Users and stored files know the language by this word.
    pub name: &'static str,
    /// The same language's conventions for an adopted exercise, if these are not they.
    pub adopted: Option<&'static Conventions>,
    /// How a source's name ends, with the dot.
    pub extension: &'static str,
    /// The folder that holds the implementations. Each is one source, or a folder of them.
    pub source_folder: &'static str,
    /// The source that stands for an implementation which is a folder.
    pub folder_root: &'static str,
    /// The file that holds the exercise's settings.
    pub manifest: &'static str,
    /// The file that declares the checks.
    pub checks: &'static str,
    /// The file that declares the implementations.
    pub declarations: &'static str,
    /// A file that would run as part of a student's own build, and that grading never runs.
    pub build_script: Option<&'static str>,
    /// The files and folders that an exercise is built from.
    pub inputs: &'static [&'static str],
    pub tests: TestFiles,
    pub words: Words,
}

/// How an exercise's implementations lie in its folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Each is one source or one folder in the source folder.
    SideBySide,
    /// Each is one source or one folder in the exercise's own folder, which is the source folder too.
    Flat,
    /// The whole source folder is `repaired`. Each other implementation is a folder that can take its place.
    Adopted,
}

/// What the tables need to know of a language's ordinary tests.
#[derive(Clone, Copy, Debug)]
pub struct TestFiles {
    pub folder: &'static str,
    /// Says whether a table can name this source, for the tests that are in it and in its modules.
    pub is_a_root: fn(&str) -> bool,
    /// Says whether the file with this path and this text has tests of its own to run.
    pub has_tests: fn(&str, &str) -> bool,
    /// Says whether a file with this text starts the exercise's program.
    pub starts_the_program: fn(&str) -> bool,
}

/// The parts of messages that differ between languages.
#[derive(Clone, Copy, Debug)]
pub struct Words {
    pub language: &'static str,
    /// What a student edits and hands in.
    pub work: &'static str,
    /// The remedy for a name in a rule that stands for nothing.
    pub names_in_rules: &'static str,
    /// The command that runs an exercise's cases, when the exercise's name follows it.
    pub test_command: &'static str,
    /// What comes between that name and a test's, to run the one test.
    pub one_test: &'static str,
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
        let named = self.inputs.iter().flat_map(|part| files_under(&dir.join(part)));
        named.chain(if self.layout == Layout::Flat { self.sources_in(dir) } else { Vec::new() }).collect()
    }

    /// Lists the files of the source folder. Where tables and notes lie there too, only sources count.
    pub fn sources_in(&self, dir: &Path) -> Vec<PathBuf> {
        let mut all = files_under(&dir.join(self.source_folder));
        all.retain(|path| self.layout != Layout::Flat || path.to_string_lossy().ends_with(self.extension));
        all
    }

    /// Gives the path of a file that has `path` in the source folder.
    pub fn in_sources(&self, path: &str) -> String {
        if self.layout == Layout::Flat { path.to_owned() } else { format!("{}/{path}", self.source_folder) }
    }

    pub fn is_adopted(&self) -> bool {
        self.layout == Layout::Adopted
    }

    /// Gives the path of an implementation, without the ending that it has as one source.
    fn stem_of(&self, implementation: &str) -> String {
        match (self.layout, implementation) {
            (Layout::SideBySide | Layout::Flat, _) => self.in_sources(implementation),
            (Layout::Adopted, REPAIRED) => self.source_folder.to_owned(),
            (Layout::Adopted, CANDIDATE) => CANDIDATE.to_owned(),
            (Layout::Adopted, _) => format!("{NEAR_MISSES}/{implementation}"),
        }
    }

    /// Gives the path of an implementation as a folder, with a `/` at its end.
    pub fn folder_of(&self, implementation: &str) -> String {
        self.stem_of(implementation) + "/"
    }

    /// Gives the places that an implementation can have: as one source, and as a folder.
    pub fn places_of(&self, implementation: &str) -> Vec<String> {
        let source = (!self.is_adopted()).then(|| self.stem_of(implementation) + self.extension);
        source.into_iter().chain([self.folder_of(implementation)]).collect()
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
        let is_at = |inside: &str, place: &String| inside == place || place.ends_with('/') && inside.starts_with(place);
        inside.is_some_and(|inside| self.places_of(implementation).iter().any(|place| is_at(inside, place)))
    }

    /// Gives the path that a file of the implementation `from` would have in the implementation `to`.
    pub fn counterpart(&self, path: &str, folder: &str, from: &str, to: &str) -> String {
        format!("{folder}{}", path[folder.len()..].replacen(&self.stem_of(from), &self.stem_of(to), 1))
    }
}
