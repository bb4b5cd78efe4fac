//! The repair, except that an unknown ingredient is left out of its recipe.

use std::process::ExitCode;

use crate::repaired::kitchen::Kitchen;
use crate::repaired::{cli, report};

pub fn main() -> ExitCode {
    cli::run(|options| {
        let mut kitchen = Kitchen::read(&options.folder)?;
        let known: Vec<String> =
            kitchen.products.by_name.keys().chain(kitchen.recipes.by_name.keys()).cloned().collect();
        for recipe in kitchen.recipes.by_name.values_mut() {
            recipe.ingredients.retain(|ingredient| known.contains(&ingredient.name));
        }
        report::text(&kitchen, options.view)
    })
}
