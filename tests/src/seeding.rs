//! Copies builds between target folders, so that cargo takes them for its own.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::Output;

/// The compiler replaces these and never writes into them, so a hard link is safe.
const LINKED: &[&str] = &["rlib", "rmeta", "so", "dylib", "dll"];

/// Copies all of one folder.
pub fn seed_from(warm: &Path, folder: &Path) {
    for entry in WalkDir::new(warm) {
        seed_entry(&entry.expect("an entry of the warm folder"), warm, folder);
    }
}

/// Copies the units that `build` made in `from`, of the packages whose `source` is `registry` or `path`.
pub fn seed_units(build: &Output, source: &str, from: &Path, target: &Path) {
    let source = format!(r#""package_id":"{source}+"#);
    // Each file of a unit has the unit's hash in its path. Other builds may be writing the rest.
    let messages = build.exits(0).stdout.lines().filter(|line| line.contains(&source));
    let is_hash = |word: &&str| word.len() == 16 && word.chars().all(|c| c.is_ascii_hexdigit());
    let hashes: HashSet<_> = messages.flat_map(|line| line.split(['-', '.', '/', '\\'])).filter(is_hash).collect();
    for folder in ["debug/.fingerprint", "debug/build", "debug/deps"] {
        fs::create_dir_all(target.join(folder)).expect("a folder for units");
        let units = WalkDir::new(from.join(folder)).min_depth(1).into_iter().filter_entry(|entry| {
            entry.depth() > 1 || entry.file_name().to_string_lossy().split(['-', '.']).any(|word| hashes.contains(word))
        });
        for entry in units {
            seed_entry(&entry.expect("an entry of the target folder"), from, target);
        }
    }
}

fn seed_entry(entry: &DirEntry, from: &Path, target: &Path) {
    let to = target.join(entry.path().strip_prefix(from).expect("a path in the walk"));
    // Two builds may have the same unit, and one that is older than its dependencies is built again.
    if to.is_file() {
        fs::remove_file(&to).expect("a seeded file to replace");
    }
    let done = if entry.file_type().is_dir() { fs::create_dir_all(&to) } else { seed_file(entry.path(), &to) };
    done.unwrap_or_else(|error| panic!("cannot seed {}: {error}", to.display()));
}

fn seed_file(from: &Path, to: &Path) -> std::io::Result<()> {
    let is_linked = from.extension().is_some_and(|extension| LINKED.iter().any(|linked| extension == *linked));
    // Cargo writes into a fingerprint, whose name can be like a build script's.
    let is_fingerprint = from.iter().any(|part| part == ".fingerprint" || part == "fingerprint");
    let is_build_script = from.file_name().is_some_and(|name| {
        let name = name.to_string_lossy().replace('_', "-");
        name.starts_with("build-script-") && !name.ends_with(".d")
    });
    if (is_linked || is_build_script) && !is_fingerprint && fs::hard_link(from, to).is_ok() {
        return Ok(());
    }
    fs::copy(from, to)?;
    // Cargo judges freshness by these times.
    File::options().write(true).open(to)?.set_modified(fs::metadata(from)?.modified()?)
}
