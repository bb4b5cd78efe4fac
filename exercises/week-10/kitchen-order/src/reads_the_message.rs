//! The repair, except that a product stands in for a recipe whose unknown ingredient has the recipe's name in its own.

use std::process::ExitCode;

use crate::repaired::error::Error;
use crate::repaired::kitchen::Kitchen;
use crate::repaired::{cli, report};

pub fn main() -> ExitCode {
    cli::run(|options| {
        let mut kitchen = Kitchen::read(&options.folder)?;
        loop {
            let error = match report::text(&kitchen, options.view) {
                Err(error) if error.is_absent() => error,
                text => return text,
            };
            let Some(name) = recipe_named_in(&kitchen, &error) else { return Err(error) };
            kitchen.recipes.by_name.remove(&name);
        }
    })
}

fn recipe_named_in(kitchen: &Kitchen, error: &Error) -> Option<String> {
    let Error::Mistake(place, problem) = error else { return None };
    let mut recipes = kitchen.recipes.by_name.iter();
    let (name, _) = recipes.find(|(_, recipe)| recipe.ingredients.iter().any(|line| line.place == *place))?;
    problem.to_string().contains(name).then(|| name.clone())
}
