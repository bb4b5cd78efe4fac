//! Builds sources in the sandbox, each time in a new cell.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use casebook_course::language::Recipe;
use casebook_course::tree::Tree;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::workers::Runnable;

use super::cell::{Cell, CellSettings};
use super::{Isolation, Sandbox};

/// It works for as long as its sandbox lives.
pub(crate) struct CellBuilder {
    settings: CellSettings,
    recipe: Box<dyn Recipe>,
}

impl CellBuilder {
    pub(crate) fn new(sandbox: &Sandbox, mut recipe: Box<dyn Recipe>) -> Result<Self> {
        // Exercises share libraries, and none may take a half-copied one for whole.
        static COPYING: Mutex<()> = Mutex::new(());
        let _copying = COPYING.lock().unwrap_or_else(PoisonError::into_inner);
        recipe.move_into_sandbox(&sandbox.libraries(), sandbox.isolation != Isolation::None)?;
        sandbox.open_libraries()?;
        Ok(Self { settings: sandbox.settings_with(recipe.permissions())?, recipe })
    }

    pub(crate) fn build(&self, trees: &[&Tree]) -> Result<Result<Runnable, Diagnostics>> {
        Ok(self.recipe.build(Arc::new(self.cell()?), trees)?)
    }

    /// Goes only as far as it takes to find the errors.
    pub(crate) fn check(&self, trees: &[&Tree]) -> Result<Result<(), Diagnostics>> {
        Ok(self.recipe.check(&self.cell()?, trees)?)
    }

    fn cell(&self) -> Result<Cell> {
        Cell::new(&self.settings).context("cannot make a folder to build in")
    }
}
