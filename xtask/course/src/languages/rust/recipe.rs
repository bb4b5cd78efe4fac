//! Puts the builds that use rustc alone behind the seam.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use casebook_engine::build_dir::{BuildDir, Permissions};
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::home::HandedOut;
use casebook_engine::tree::Tree;
use casebook_engine::workers::Runnable;

use crate::language::Recipe;

/// Finds Rust's own recipe behind the seam, for code that edits Rust sources and needs the crate roots.
pub fn rustc_recipe(recipe: &dyn Recipe) -> Result<&casebook_rust::Recipe> {
    (recipe as &dyn Any).downcast_ref().context("the exercise is not in Rust")
}

impl Recipe for casebook_rust::Recipe {
    fn build(&self, folder: Arc<dyn BuildDir>, trees: &[&Tree]) -> io::Result<Result<Runnable, Diagnostics>> {
        self.build(folder, trees)
    }

    fn check(&self, folder: &dyn BuildDir, trees: &[&Tree]) -> io::Result<Result<(), Diagnostics>> {
        self.check(folder, trees)
    }

    fn files_read(&self, folder: &dyn BuildDir) -> io::Result<Vec<PathBuf>> {
        self.files_read(folder)
    }

    fn fingerprint(&self) -> io::Result<String> {
        self.fingerprint()
    }

    fn allow_lints(&mut self) {
        *self = self.clone().without_lints();
    }

    fn move_into_sandbox(&mut self, libraries: &Path, confined: bool) -> io::Result<()> {
        if confined {
            // The user's own linker may be where a confined build cannot read.
            self.linker = None;
        }
        self.move_libraries_to(libraries)
    }

    fn keep_to(&mut self, handout: &HandedOut) -> Vec<String> {
        self.keep_to(handout)
    }

    fn permissions(&self) -> Permissions {
        self.permissions
    }
}
