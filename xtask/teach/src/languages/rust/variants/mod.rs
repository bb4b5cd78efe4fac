//! Small wrong versions of Rust code, and a crate that holds many of them.

mod changes;
mod finder;

use anyhow::Result;
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::REPAIRED;
use casebook_rust::Recipe;

pub(crate) use self::finder::edits;
use super::syntax;

/// Makes each variant a module of the library, and an implementation in `harness!`.
pub(crate) fn declare(recipe: &Recipe, sources: &mut Tree, variants: &[String]) -> Result<()> {
    let mut library = tree::text_of(sources, &recipe.library_source)?;
    let mut names = vec![REPAIRED];
    for variant in variants {
        library += &format!("\npub mod {variant};");
        names.push(variant);
    }
    sources.insert(recipe.library_source.clone(), library.into());
    list_in_harness(recipe, sources, &names)
}

/// Leaves only `names` in the `use` line of `harness!`.
pub(crate) fn list_in_harness(recipe: &Recipe, sources: &mut Tree, names: &[&str]) -> Result<()> {
    let path = &recipe.test_source;
    let text = syntax::with_implementations(path, &tree::text_of(sources, path)?, names)?;
    sources.insert(path.clone(), text.into());
    Ok(())
}
