//! The repair, except that it also looks up the ingredients of recipes that the menu does not lead to.

use std::process::ExitCode;

use crate::repaired::kitchen::Kitchen;
use crate::repaired::{cli, report};

pub fn main() -> ExitCode {
    cli::run(|options| {
        let kitchen = Kitchen::read(&options.folder)?;
        for ingredient in kitchen.recipes.by_name.values().flat_map(|recipe| &recipe.ingredients) {
            if !kitchen.recipes.by_name.contains_key(&ingredient.name) {
                kitchen.products.find(ingredient)?;
            }
        }
        report::text(&kitchen, options.view)
    })
}
