//! Spells the paths of files, and says which files count.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub use crate::platform::real_path;

/// Spells `path` from `root`, with `/` between its parts on every platform.
pub fn slash_path(root: &Path, path: &Path) -> String {
    match path.strip_prefix(root) {
        Ok(inside) => inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"),
        Err(_) => path.display().to_string(),
    }
}

/// Says whether a file or folder of this name is an editor's or a file manager's by-product.
pub fn is_by_product(name: &str) -> bool {
    // A build tool's lock file has a short, fixed name. An editor's is named after the file that it locks.
    if name.strip_suffix(".lock").is_some_and(|stem| !stem.is_empty() && !stem.contains(['.', '~', '#'])) {
        return false;
    }
    let name = name.to_ascii_lowercase();
    ["._", ".#", "~$", ".~", ".goutputstream"].iter().any(|start| name.starts_with(start))
        || (name.starts_with('#') && name.ends_with('#'))
        || [
            "~",
            ".bak",
            ".swp",
            ".swo",
            ".orig",
            ".rej",
            ".tmp",
            ".lock",
            "___jb_tmp___",
            "___jb_old___",
            "-swp",
            ".save",
            ":zone.identifier",
        ]
        .iter()
        .any(|end| name.ends_with(end))
        || ["__macosx", "__pycache__", ".ds_store", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// Lists the files at or under `path` in name order, without editors' by-products and dot files.
pub fn files_under(path: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || is_by_product(&name))
    });
    walk.flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}
