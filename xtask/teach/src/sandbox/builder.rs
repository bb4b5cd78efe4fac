//! Builds in the sandbox's cells, for verbs that run code without marking it.

use std::sync::Arc;

use anyhow::{Context, Result};
use casebook_course::tree::Tree;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::workers::Runnable;
use casebook_rust::Recipe;

use super::{Isolation, Sandbox};

pub struct CellBuilder<'a> {
    sandbox: &'a Sandbox,
    recipe: Recipe,
}

impl<'a> CellBuilder<'a> {
    pub fn new(sandbox: &'a Sandbox, mut recipe: Recipe) -> Result<Self> {
        // The user's own linker may be where a cell cannot read.
        recipe.linker.take_if(|_| sandbox.isolation != Isolation::None);
        recipe.move_libraries_to(&sandbox.libraries())?;
        sandbox.open_libraries()?;
        Ok(Self { sandbox, recipe })
    }

    pub fn build(&self, trees: &[&Tree]) -> Result<Result<Runnable, Diagnostics>> {
        let cell = self.sandbox.cell().context("cannot make a folder to build in")?;
        Ok(self.recipe.build(Arc::new(cell), trees)?)
    }
}
