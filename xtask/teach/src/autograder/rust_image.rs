//! The parts of the upload that install Rust in Gradescope's image, and build Casebook and the exercise there.

use anyhow::{Context, Result};
use casebook_course::course::{Course, Entry};
use casebook_course::files;
use casebook_course::language::Toolchain;
use casebook_course::tree::Tree;
use casebook_engine::text;

use crate::languages::rust::manifests;

/// Gives the manifests of a course that has only this exercise.
pub(crate) fn manifests(course: &Course, entry: &Entry) -> Result<Tree> {
    let name = entry.home.conventions.manifest;
    let own_path = entry.path(name);
    let text_of = |path: &str| files::read_text(&course.root.join(path));
    let root = manifests::root(&text_of(name)?, &[entry.path("")])?;
    let own = manifests::exercise(&own_path, &text_of(&own_path)?)?;
    Ok(Tree::from([(name.to_owned(), root.into()), (own_path, own.into())]))
}

/// Gives the two scripts that Gradescope runs. They pass `flags` to `autograder run`.
pub(crate) fn scripts(entry: &Entry, toolchain: &Toolchain, flags: &str) -> Result<Tree> {
    let version = toolchain.version.split(' ').nth(1).context("rustc gave no version")?;
    let mut scripts = Tree::new();
    for (name, script) in [("setup.sh", include_str!("setup.in")), ("run_autograder", include_str!("run.in"))] {
        // Cargo allows no quote in a package's name.
        let script = script.replace("@EXERCISE@", entry.name()).replace("@VERSION@", version).replace("@RULES@", flags);
        scripts.insert(name.to_owned(), text::with_lf(&script).into());
    }
    Ok(scripts)
}
