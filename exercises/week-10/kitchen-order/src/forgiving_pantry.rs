//! The repair, except that a pantry with a mistake counts as an empty one.

use std::process::ExitCode;

use crate::repaired::index::Index;
use crate::repaired::kitchen::{self, Kitchen};
use crate::repaired::{cli, entry, recipe, report};

pub fn main() -> ExitCode {
    cli::run(|options| {
        let folder = &options.folder;
        let products = Index::new(entry::read(folder, "products.txt")?)?;
        let recipes = Index::new(recipe::read(folder)?)?;
        let menu = entry::read(folder, "menu.txt")?;
        let pantry = kitchen::pantry(folder, &products).or_else(|_| Index::new(Vec::new()))?;
        report::text(&Kitchen { products, recipes, menu, pantry }, options.view)
    })
}
