//! The crate through which `cargo test` runs the Python exercises of a course that has both languages.

use std::path::Path;

use anyhow::Result;
use casebook_course::files;
use casebook_course::language::Language;
use casebook_course::languages::python::Folders;
use casebook_course::languages::rust::{BRIDGE, MANIFEST};
use casebook_engine::tree::Tree;

use super::new_crate;

pub(crate) fn files() -> Tree {
    let texts = [
        (MANIFEST, include_str!("../../templates/bridge/manifest.in")),
        ("test.rs", include_str!("../../templates/bridge/test.in")),
    ];
    texts.into_iter().map(|(name, text)| (format!("{BRIDGE}/{name}"), text.into())).collect()
}

/// Adds the crate if the course in `root` needs it and lacks it.
pub(crate) fn add_if_needed(root: &Path) -> Result<()> {
    if !root.join(MANIFEST).exists() || root.join(BRIDGE).exists() || Folders::read(root, None).exercises().is_empty() {
        return Ok(());
    }
    let (manifest, enrolled) = new_crate::enrolment(root, BRIDGE)?;
    files().iter().try_for_each(|(path, bytes)| files::write(&root.join(path), bytes))?;
    files::rewrite(&manifest, &enrolled)?;
    anstream::println!("added {BRIDGE}, through which `cargo test` runs the Python exercises");
    Ok(())
}
