//! What intake is told of an exercise, so that it can find it in a submission.

use std::collections::BTreeMap;

use casebook_course::tree::Tree;
use casebook_engine::home::Home;

use super::names;

pub struct ExerciseToFind<'a> {
    /// These are the homes of all the course's exercises.
    pub homes: &'a [Home],
    pub home: &'a Home,
    /// This is `repaired` as it was handed out.
    pub start: &'a Tree,
    /// These are the content hashes of its other sources, its tables and its manifest, by path from the root.
    pub given: BTreeMap<String, String>,
    /// Students fill the table at this path, if there is one.
    pub own_table: Option<&'a str>,
    /// Students answer in a file of this name, which came with these questions.
    pub answers: Option<(String, String)>,
    /// If no other exercise is being graded, a file need not say which it is for.
    pub is_alone: bool,
}

impl ExerciseToFind<'_> {
    /// Gives the path from the root of a file that has `path` in the exercise's folder.
    pub fn path(&self, path: &str) -> String {
        self.home.relative(&self.home.dir.join(path))
    }

    /// Gives the path from the root of a file that has `path` among the exercise's sources.
    pub(crate) fn source_path(&self, path: &str) -> String {
        self.path(&self.home.conventions.in_sources(path))
    }

    pub(crate) fn is_source(&self, path: &str) -> bool {
        path.ends_with(self.home.conventions.extension)
    }

    /// Gives the exercise that a source, or a folder, is named after.
    pub(crate) fn namesake(&self, name: &str) -> Option<&str> {
        let stem = names::source_stem(name).unwrap_or(name);
        self.owner(stem).or_else(|| self.owner(&stem.replace('_', "-")))
    }

    /// Gives the exercise that a folder or a zip is named after.
    pub fn owner(&self, folder: &str) -> Option<&str> {
        let folder = names::archive_stem(folder).unwrap_or(folder);
        let is_named = |home: &&Home| home.name.eq_ignore_ascii_case(folder) || home.dir.ends_with(folder);
        self.homes.iter().find(is_named).filter(|_| !folder.is_empty()).map(|home| &*home.name)
    }
}
