//! Holds files in memory, on their way from one folder to another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::paths;

/// Contents by `/` path from a course's root.
pub type Tree = BTreeMap<String, Vec<u8>>;

/// Gives the key of `path` in a tree of `root`. Links are left as they are, so a linked file keeps its place.
pub fn name_in(root: &Path, path: &Path) -> String {
    let name = paths::slash_path(root, path);
    let mut parts = Vec::new();
    for part in name.split('/') {
        match (part, parts.last()) {
            ("..", Some(last)) if !matches!(*last, "" | "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Writes `tree` under `root`. Nothing else uses that folder, so no write needs to be atomic.
pub fn stage(tree: &Tree, root: &Path) -> io::Result<()> {
    for (name, bytes) in tree {
        let path = root.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(root)).and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| failed(&format!("write {}", path.display()), &error))?;
    }
    Ok(())
}

pub fn read(root: &Path, paths: impl Iterator<Item = PathBuf>) -> io::Result<Tree> {
    let mut tree = Tree::new();
    for path in paths {
        let bytes = fs::read(&path).map_err(|error| failed(&format!("read {}", path.display()), &error))?;
        tree.insert(name_in(root, &path), bytes);
    }
    Ok(tree)
}

/// Gives the files under `folder`, which ends in `/`, by their paths from there.
pub fn under(tree: &Tree, folder: &str) -> Tree {
    tree.iter().filter_map(|(path, bytes)| Some((path.strip_prefix(folder)?.to_owned(), bytes.clone()))).collect()
}

/// Words an error as "cannot ATTEMPT: CAUSE".
pub fn failed(attempt: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {attempt}: {error}"))
}
