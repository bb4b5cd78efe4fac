//! The parts of the upload that install Rust in Gradescope's image, and build Casebook and the exercise there.

use anyhow::{Context, Result};
use casebook_course::course::{Course, Entry};
use casebook_course::files;
use casebook_course::language::Toolchain;
use casebook_course::languages::rust::MANIFEST;
use casebook_course::tree::{self, Tree};
use casebook_engine::text;
use casebook_rust::FORMATTER_SETTINGS;

use crate::languages::rust::manifests;

/// Gives the manifests of a course that has only these exercises, and the settings that its rules follow.
pub(crate) fn manifests(course: &Course, entries: &[&Entry]) -> Result<Tree> {
    let folders: Vec<_> = entries.iter().map(|entry| entry.path("")).collect();
    let root = manifests::root(&files::read_text(&course.root.join(MANIFEST))?, &folders)?;
    let mut all = tree::read(&course.root, Some(course.root.join(FORMATTER_SETTINGS)).filter(|path| path.is_file()))?;
    all.insert(MANIFEST.to_owned(), root.into());
    for entry in entries {
        all.insert(entry.path(MANIFEST), manifests::exercise(entry)?.into());
    }
    Ok(all)
}

/// Gives the two scripts that Gradescope runs. They pass `flags` to `autograder run`.
pub(crate) fn scripts(toolchain: &Toolchain, flags: &str) -> Result<Tree> {
    let version = toolchain.version.split(' ').nth(1).context("rustc gave no version")?;
    let mut scripts = Tree::new();
    for (name, script) in [("setup.sh", include_str!("setup.in")), ("run_autograder", include_str!("run.in"))] {
        let script = script.replace("@VERSION@", version).replace("@FLAGS@", flags);
        scripts.insert(name.to_owned(), text::with_lf(&script).into());
    }
    Ok(scripts)
}
