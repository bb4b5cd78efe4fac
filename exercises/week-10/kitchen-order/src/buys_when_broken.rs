//! The repair, except that a product stands in for its recipe when that has a mistake other than an unknown name.

use std::process::ExitCode;

use crate::repaired::error::Error;
use crate::repaired::kitchen::Kitchen;
use crate::repaired::{cli, report};

pub fn main() -> ExitCode {
    cli::run(|options| {
        let mut kitchen = Kitchen::read(&options.folder)?;
        loop {
            let error = match report::text(&kitchen, options.view) {
                Err(error) if !error.is_absent() => error,
                text => return text,
            };
            let Some(name) = product_to_blame(&kitchen, &error) else { return Err(error) };
            kitchen.recipes.by_name.remove(&name);
        }
    })
}

/// The recipe that holds the mistake, if it can be bought too.
fn product_to_blame(kitchen: &Kitchen, error: &Error) -> Option<String> {
    let Error::Mistake(place, _) = error else { return None };
    let mut recipes = kitchen.recipes.by_name.iter();
    let (name, _) = recipes.find(|(_, recipe)| recipe.ingredients.iter().any(|line| line.place == *place))?;
    kitchen.products.by_name.contains_key(name).then(|| name.clone())
}
