//! Holds the worker's package, and writes it where an interpreter can import it.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use casebook_engine::hash;

use crate::plumbing::files;

pub(super) const NAME: &str = "casebook_worker";

macro_rules! modules {
    ($($name:literal),*) => {
        &[$((concat!($name, ".py"), include_str!(concat!("casebook_worker/", $name, ".py")))),*]
    };
}

const FILES: &[(&str, &str)] = modules![
    "__init__",
    "advice",
    "calls",
    "chance",
    "debug",
    "environment",
    "forks",
    "importer",
    "packages",
    "plan",
    "prints",
    "program",
    "reading",
    "rules",
    "serve",
    "signatures",
    "sources",
    "syntax",
    "tool",
    "uses",
    "wire",
    "writing"
];

pub(super) static HASH: LazyLock<String> = LazyLock::new(|| {
    let hashes: String = FILES.iter().map(|(_, text)| hash::sha256(text.as_bytes())).collect();
    hash::sha256(hashes.as_bytes())[..16].to_owned()
});

/// Gives the folder to import it from. That is named after the sources' hash, so no other version's files are in it.
pub(super) fn write_under(build_folder: &Path) -> Result<PathBuf> {
    let folder = build_folder.join("casebook/.python").join(&*HASH);
    for (name, text) in FILES {
        files::write(&folder.join(NAME).join(name), text)?;
    }
    Ok(folder)
}
