//! Asks the compiler about an exercise's sources, with `repaired` a copy of the candidate.

use anyhow::Result;
use casebook_course::build;
use casebook_course::course::{Course, Entry};
use casebook_course::tree::{self, Tree};
use casebook_engine::build_dir::BuildDir;
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::exercise::Exercise;
use casebook_engine::table::Kind;
use casebook_rust::Recipe;

use crate::languages::rust::manifests;

/// One exercise, as it is handed out.
pub(crate) struct HandedOutCrate<'a> {
    pub course: &'a Course,
    pub entry: &'a Entry,
    pub exercise: &'a Exercise,
    pub(crate) recipe: Recipe,
    /// These are all but `repaired`, which is a copy of the candidate.
    pub sources: Tree,
    pub(crate) listed: Vec<String>,
}

/// A crate that a student builds on the library.
pub(crate) struct UsingCrate {
    pub root: String,
    /// A file of ordinary tests goes by this name in its table.
    tests: Option<String>,
}

impl HandedOutCrate<'_> {
    pub(crate) fn users(&self) -> Vec<UsingCrate> {
        let roots = [self.recipe.test_source.clone(), self.entry.path(manifests::MAIN)];
        let roots = roots.into_iter().filter(|root| self.sources.contains_key(root));
        let tables = self.exercise.tables.iter().filter(|table| table.kind == Kind::Test);
        let tests =
            tables.map(|it| UsingCrate { root: self.entry.path(&it.function), tests: Some(it.function.clone()) });
        roots.map(|root| UsingCrate { root, tests: None }).chain(tests).collect()
    }

    /// Gives the library's files that are handed out, though the compiler here does not read them.
    pub(crate) fn for_other_systems(&self) -> Result<Vec<&String>> {
        let build_dir = build::temporary_dir(self.course, self.entry)?;
        if self.recipe.check(&*build_dir, &[&self.sources, &self.start(&self.sources)])?.is_err() {
            return Ok(Vec::new());
        }
        let read: Vec<_> =
            self.recipe.files_read(&*build_dir)?.iter().map(|it| tree::name_in(&build_dir.sources(), it)).collect();
        let is_unread = |path: &&String| !read.contains(path) && !read.contains(&self.in_repaired(path));
        let library = self.sources.keys().filter(|path| path.starts_with(&self.entry.path("src/")));
        Ok(library.filter(|path| **path != self.entry.path(manifests::MAIN)).filter(is_unread).collect())
    }

    fn in_repaired(&self, path: &str) -> String {
        self.entry.home.conventions.counterpart(path, &self.entry.path(""), CANDIDATE, REPAIRED)
    }

    fn start(&self, sources: &Tree) -> Tree {
        let candidate = sources.iter().filter(|(path, _)| self.entry.is_in_implementation(path, CANDIDATE));
        candidate.map(|(path, bytes)| (self.in_repaired(path), bytes.clone())).collect()
    }

    /// Gives the files that the compiler blames, unless `user` compiles.
    pub(crate) fn errors(&self, user: &UsingCrate, sources: &Tree) -> Result<Option<Vec<String>>> {
        let start = self.start(sources);
        let build_dir = build::temporary_dir(self.course, self.entry)?;
        let mut recipe = self.recipe.clone();
        if let Some(tests) = &user.tests {
            let program = recipe.build(build_dir, &[sources, &start])?;
            return Ok((!program.is_ok_and(|it| it.sources_of_tests(tests).is_ok())).then(Vec::new));
        }
        recipe.test_source = user.root.clone();
        let errors = recipe.check(&*build_dir, &[sources, &start])?.err();
        Ok(errors.map(|errors| errors.errors().iter().flat_map(|error| error.files.clone()).collect()))
    }
}
