//! Holds files in memory, on their way from one folder to another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub use casebook_engine::tree::{Tree, name_in, stage, under};
use casebook_engine::{hash, text};

use crate::plumbing::files;

/// Reads the files at `paths`, which must be under `root`.
pub fn read(root: &Path, paths: impl IntoIterator<Item = PathBuf>) -> Result<Tree> {
    let file = |path: PathBuf| {
        let name = name_in(root, &path);
        ensure!(files::stays_inside(&name), "{} is outside the course, so no copy can hold it", path.display());
        Ok((name, files::read(&path)?))
    };
    paths.into_iter().map(file).collect()
}

pub fn text_of(tree: &Tree, name: &str) -> Result<String> {
    let bytes = tree.get(name).with_context(|| format!("there is no {name}"))?;
    text::decode(bytes).with_context(|| format!("cannot read {name}"))
}

/// Hashes each file in a way that line ends do not change.
pub fn content_hashes(tree: &Tree) -> BTreeMap<String, String> {
    tree.iter().map(|(name, bytes)| (name.clone(), hash::content_hash(bytes))).collect()
}
