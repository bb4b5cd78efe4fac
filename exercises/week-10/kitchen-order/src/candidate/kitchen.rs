//! All that the four files say.

use std::path::Path;

use super::entry::{self, Entry};
use super::error::Error;
use super::index::Index;
use super::recipe::{self, Recipe};

pub struct Kitchen {
    /// What the supplier sells, each with the size of a pack.
    pub products: Index<Entry>,
    pub recipes: Index<Recipe>,
    pub menu: Vec<Entry>,
    pub pantry: Index<Entry>,
}

impl Kitchen {
    pub fn read(folder: &Path) -> Result<Kitchen, Error> {
        let products = Index::new(entry::read(folder, "products.txt")?)?;
        let recipes = Index::new(recipe::read(folder)?)?;
        let menu = entry::read(folder, "menu.txt")?;
        let pantry = pantry(folder, &products)?;
        Ok(Kitchen { products, recipes, menu, pantry })
    }
}

pub fn pantry(folder: &Path, products: &Index<Entry>) -> Result<Index<Entry>, Error> {
    let stock = match entry::read(folder, "pantry.txt") {
        Err(error) if error.is_absent() => Vec::new(),
        stock => stock?,
    };
    for entry in &stock {
        products.find(entry)?;
    }
    Index::new(stock)
}
