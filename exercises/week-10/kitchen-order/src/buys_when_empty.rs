//! The repair, except that a recipe with no ingredients counts as none.

use std::process::ExitCode;

use crate::repaired::kitchen::Kitchen;
use crate::repaired::{cli, report};

pub fn main() -> ExitCode {
    cli::run(|options| {
        let mut kitchen = Kitchen::read(&options.folder)?;
        let sold = &kitchen.products.by_name;
        kitchen.recipes.by_name.retain(|name, recipe| !recipe.ingredients.is_empty() || !sold.contains_key(name));
        report::text(&kitchen, options.view)
    })
}
