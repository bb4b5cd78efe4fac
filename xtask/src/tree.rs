//! Files held in memory, on their way from one folder to another.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use casebook::{hash, paths, text};

use crate::files;

/// Contents by `/` path from a course's root.
pub type Tree = BTreeMap<String, Vec<u8>>;

/// The files at `paths`, which must be under `root`.
pub fn read(root: &Path, paths: impl IntoIterator<Item = PathBuf>) -> Result<Tree> {
    let file = |path: PathBuf| {
        let name = name_in(root, &path);
        ensure!(files::stays_inside(&name), "{} is outside the course, so no copy can hold it", path.display());
        Ok((name, files::read(&path)?))
    };
    paths.into_iter().map(file).collect()
}

/// The key of `path` in a tree of `root`. Links are left as they are, so a linked file keeps its place.
pub fn name_in(root: &Path, path: &Path) -> String {
    let name = paths::slash_path(root, path);
    let mut parts = Vec::new();
    for part in name.split('/') {
        match (part, parts.last()) {
            ("..", Some(last)) if !matches!(*last, "" | "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Into a folder that nothing else uses, so no write needs to be atomic.
pub fn stage(tree: &Tree, root: &Path) -> Result<()> {
    tree.iter().try_for_each(|(name, bytes)| {
        let path = root.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(root)).and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("cannot write {}", path.display()))
    })
}

pub fn text_of(tree: &Tree, name: &str) -> Result<String> {
    let bytes = tree.get(name).with_context(|| format!("there is no {name}"))?;
    text::decode(bytes).with_context(|| format!("cannot read {name}"))
}

/// By name, hashes that line ends do not change.
pub fn content_hashes(tree: &Tree) -> BTreeMap<String, String> {
    tree.iter().map(|(name, bytes)| (name.clone(), hash::content_hash(bytes))).collect()
}
