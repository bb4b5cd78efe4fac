//! Copies the crates that a starter uses by path into the course, where exercises share them.

use std::path::Path;

use anyhow::{Context, Result};
use casebook_course::languages::rust::MANIFEST;
use casebook_course::tree::Tree;
use toml_edit::{DocumentMut, Item, value};

use super::manifest::detach;
use super::original::{Original, dependencies_in, name_of};

const FOLDER: &str = "crates";

/// Adds to `copies` the crates that a `manifest` in `folder` uses by path, and points it at them.
///
/// `to_the_root` leads from that manifest's own new place to the course's root.
pub(super) fn copy_dependencies(
    manifest: &mut DocumentMut,
    folder: &Path,
    to_the_root: &str,
    copies: &mut Tree,
) -> Result<()> {
    for (name, dependency) in dependencies_in(manifest) {
        let Some(path) = dependency.get("path").and_then(Item::as_str).map(|path| folder.join(path)) else { continue };
        let place = format!("{FOLDER}/{}", name_of(&path));
        dependency["path"] = value(format!("{to_the_root}{place}"));
        let manifest_path = format!("{place}/{MANIFEST}");
        if copies.contains_key(&manifest_path) {
            continue;
        }
        let mut shared = Original::of_crate(&path, &[]).with_context(|| format!("it uses the crate `{name}`"))?;
        // This marks it as seen, since two crates may use each other in their tests.
        copies.insert(manifest_path.clone(), Vec::new());
        detach(&mut shared.manifest);
        copy_dependencies(&mut shared.manifest, &shared.folder, "../../", copies)?;
        copies.insert(manifest_path, shared.manifest.to_string().into());
        copies.extend(shared.files.into_iter().map(|(path, bytes)| (format!("{place}/{path}"), bytes)));
    }
    Ok(())
}
