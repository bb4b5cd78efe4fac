//! The recipes: each is a heading in brackets, and the ingredients under it.

use std::path::Path;

use super::entry::{self, Entry};
use super::error::{Error, Problem};
use super::index::Listed;

pub struct Recipe {
    /// Its name, and how much one batch makes.
    pub batch: Entry,
    pub ingredients: Vec<Entry>,
}

impl Listed for Recipe {
    fn entry(&self) -> &Entry {
        &self.batch
    }
}

pub fn read(folder: &Path) -> Result<Vec<Recipe>, Error> {
    let mut recipes = Vec::new();
    for (place, text) in entry::lines(folder, "recipes.txt")? {
        if let Some(rest) = text.strip_prefix('[') {
            let heading = rest.strip_suffix(']').ok_or(place.error(Problem::BadLine))?;
            recipes.push(Recipe { batch: Entry::parse(place, heading)?, ingredients: Vec::new() });
        } else {
            let recipe = recipes.last_mut().ok_or(place.error(Problem::BadLine))?;
            recipe.ingredients.push(Entry::parse(place, &text)?);
        }
    }
    Ok(recipes)
}
