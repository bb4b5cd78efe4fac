//! Describes one exercise of a course.

use std::sync::Arc;

use casebook_engine::home::Home;

use crate::language::Language;

/// An entry is an exercise before it is built.
#[derive(Clone)]
pub struct Entry {
    pub home: Home,
    pub week: String,
    pub language: Arc<dyn Language>,
}

impl Entry {
    pub fn name(&self) -> &str {
        &self.home.name
    }

    /// Turns a `path` from the exercise's folder into one from the root.
    pub fn path(&self, path: &str) -> String {
        self.home.relative(&self.home.dir.join(path))
    }

    /// Says whether `path`, from the root, belongs to the implementation `name`.
    pub fn is_in_implementation(&self, path: &str, name: &str) -> bool {
        self.home.conventions.belongs_to(path, &self.path(""), name)
    }

    pub fn is_in_any_of(&self, path: &str, names: &[String]) -> bool {
        names.iter().any(|name| self.is_in_implementation(path, name))
    }
}
