//! Reading and editing the sources and manifests of Rust.

pub mod manifests;
pub mod student_sources;
pub mod syntax;

use anyhow::Result;
use casebook_course::build::Built;
use casebook_course::course::Entry;
use casebook_course::languages::rust::rustc_recipe;

pub fn recipe(built: &Built, entry: &Entry) -> Result<casebook_rust::Recipe> {
    rustc_recipe(&*built.recipe(entry)?).cloned()
}
