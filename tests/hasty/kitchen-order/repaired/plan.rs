//! Buys whenever the search for a recipe fails, so a recipe's wrong measure is still swallowed.
//! From the dishes on the menu to the products that go into them.

use std::collections::BTreeMap;

use super::amount::Amount;
use super::entry::Entry;
use super::error::{Error, Problem};
use super::kitchen::Kitchen;

/// How much of each product, by name.
pub type Needs = BTreeMap<String, Amount>;

pub fn needs(kitchen: &Kitchen) -> Result<Needs, Error> {
    let mut needs = Needs::new();
    for dish in &kitchen.menu {
        for Entry { name, amount, .. } in obtain(kitchen, dish, &[])? {
            needs.entry(name).and_modify(|total| total.size += amount.size).or_insert(amount);
        }
    }
    Ok(needs)
}

/// The products for one line. `within` names the recipes that led to it.
fn obtain(kitchen: &Kitchen, wanted: &Entry, within: &[&str]) -> Result<Vec<Entry>, Error> {
    if kitchen.recipes.find(wanted).is_ok() { make(kitchen, wanted, within) } else { buy(kitchen, wanted) }
}

fn make(kitchen: &Kitchen, wanted: &Entry, within: &[&str]) -> Result<Vec<Entry>, Error> {
    let recipe = kitchen.recipes.find(wanted)?;
    if within.contains(&wanted.name.as_str()) {
        return Err(wanted.error(Problem::NeedsItself));
    }
    let within = [within, &[wanted.name.as_str()]].concat();
    let mut products = Vec::new();
    for ingredient in &recipe.ingredients {
        let share = ingredient.amount.scaled(wanted.amount, recipe.batch.amount);
        let amount = share.ok_or_else(|| ingredient.error(Problem::TooMuch))?;
        products.extend(obtain(kitchen, &Entry { amount, ..ingredient.clone() }, &within)?);
    }
    Ok(products)
}

fn buy(kitchen: &Kitchen, wanted: &Entry) -> Result<Vec<Entry>, Error> {
    kitchen.products.find(wanted)?;
    Ok(vec![wanted.clone()])
}
