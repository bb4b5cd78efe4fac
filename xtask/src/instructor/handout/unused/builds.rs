//! Asks the compiler about an exercise's sources, with `repaired` a copy of the candidate.

use anyhow::Result;
use casebook::shape::{CANDIDATE, REPAIRED};
use casebook::sources;
use casebook::table::Kind;

use super::Search;
use crate::build::{self, Site};
use crate::instructor::manifests;
use crate::tree::{self, Tree};

/// A crate that a student builds on the library.
pub struct User {
    pub root: String,
    /// A file of ordinary tests goes by this name in its table.
    tests: Option<String>,
}

impl Search<'_> {
    pub(super) fn users(&self) -> Vec<User> {
        let roots = [self.recipe.test_source.clone(), self.entry.path(manifests::MAIN)];
        let roots = roots.into_iter().filter(|root| self.sources.contains_key(root));
        let tables = self.exercise.tables.iter().filter(|table| table.kind == Kind::Test);
        let tests = tables.map(|it| User { root: self.entry.path(&it.function), tests: Some(it.function.clone()) });
        roots.map(|root| User { root, tests: None }).chain(tests).collect()
    }

    /// Gives the library's files that are handed out, though the compiler here does not read them.
    pub(super) fn for_other_systems(&self) -> Result<Vec<&String>> {
        let site = build::scratch(self.course, self.entry)?;
        if self.recipe.check(&*site, &[&self.sources, &self.start(&self.sources)])?.is_err() {
            return Ok(Vec::new());
        }
        let read: Vec<_> =
            self.recipe.files_read(&*site)?.iter().map(|it| tree::name_in(&site.sources(), it)).collect();
        let is_unread = |path: &&String| !read.contains(path) && !read.contains(&self.twin(path));
        let library = self.sources.keys().filter(|path| path.starts_with(&self.entry.path("src/")));
        Ok(library.filter(|path| **path != self.entry.path(manifests::MAIN)).filter(is_unread).collect())
    }

    fn twin(&self, path: &str) -> String {
        sources::twin(path, &self.entry.path(""), CANDIDATE, REPAIRED)
    }

    fn start(&self, sources: &Tree) -> Tree {
        let candidate = sources.iter().filter(|(path, _)| self.entry.is_in_module(path, CANDIDATE));
        candidate.map(|(path, bytes)| (self.twin(path), bytes.clone())).collect()
    }

    /// Gives the files that the compiler blames, unless `user` compiles.
    pub(super) fn errors(&self, user: &User, sources: &Tree) -> Result<Option<Vec<String>>> {
        let start = self.start(sources);
        let site = build::scratch(self.course, self.entry)?;
        let mut recipe = self.recipe.clone();
        if let Some(tests) = &user.tests {
            let program = recipe.build(site, &[sources, &start])?;
            return Ok((!program.is_ok_and(|it| it.sources_of_tests(tests).is_ok())).then(Vec::new));
        }
        recipe.test_source = user.root.clone();
        let errors = recipe.check(&*site, &[sources, &start])?.err();
        Ok(errors.map(|errors| errors.errors().iter().flat_map(|error| error.files.clone()).collect()))
    }
}
