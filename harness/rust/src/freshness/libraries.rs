//! Finds the libraries in a test binary that someone may edit: its crate's own, and those that it reaches by path.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use crate::cargo;

/// Hashing the harness would slow every run, and the xtask does check it.
const HARNESS: [&str; 5] = ["casebook", "casebook_engine", "casebook_rust", "casebook_linked", "casebook_shared"];

/// The names of those libraries, as rustc knows them.
#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Libraries {
    pub own: Option<String>,
    pub(crate) reached: BTreeSet<String>,
}

impl Libraries {
    /// Cargo gives a test binary another name whenever its dependencies change, so it is asked once for each name.
    pub(crate) fn of(executable: &Path, dir: &Path) -> io::Result<Self> {
        let path = executable.with_extension("casebook.libraries");
        if let Some(kept) = fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok()) {
            return Ok(kept);
        }
        // Any feature may have been on, unless what it needs was never downloaded. At a workspace's root, cargo lists
        // only the default members.
        let libraries = Self::ask_cargo(dir, &["--all-features"])
            .or_else(|_| Self::ask_cargo(dir, &[]))
            .or_else(|_| Self::ask_cargo(dir, &["--workspace"]))?;
        // In a read-only build folder, cargo is asked each time.
        let _ = fs::write(path, serde_json::to_vec(&libraries)?);
        Ok(libraries)
    }

    /// `cargo metadata` would download what the whole workspace needs, on every system.
    fn ask_cargo(dir: &Path, options: &[&str]) -> io::Result<Self> {
        let mut tree = cargo::command(dir);
        tree.args(["tree", "--offline", "--color=never", "--prefix=none", "--format={lib} {p}"]).args(options);
        let output = tree.output().map_err(|error| io::Error::other(format!("cannot start cargo: {error}")))?;
        if !output.status.success() {
            return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim_end().to_owned()));
        }
        let text = String::from_utf8_lossy(&output.stdout);
        let own_folder = dir.canonicalize()?;
        let is_own = |(_, folder): &(_, &Path)| folder.canonicalize().is_ok_and(|folder| folder == own_folder);
        let (own, others): (Vec<_>, Vec<_>) = text.lines().filter_map(reached_by_path).partition(is_own);
        let (own, _) = own.first().ok_or_else(|| io::Error::other("cargo does not list this crate"))?;
        let reached =
            others.iter().map(|(library, _)| *library).filter(|name| !name.is_empty() && !HARNESS.contains(name));
        Ok(Self { own: (!own.is_empty()).then(|| own.to_string()), reached: reached.map(str::to_owned).collect() })
    }
}

/// Reads a line such as `LIBRARY PACKAGE v1.0.0 (FOLDER)`. The first word is empty for a package without a library.
fn reached_by_path(line: &str) -> Option<(&str, &Path)> {
    let (library, package) = line.trim_end_matches(" (*)").strip_suffix(')')?.split_once(' ')?;
    let mut notes = package.match_indices('(').map(|(at, _)| Path::new(&package[at + 1..]));
    Some((library, notes.find(|note| note.is_absolute())?))
}
