//! Notices a build that is older than its sources.
//!
//! Cargo goes by modification times, so it skips a file that was replaced by an older one, as
//! unzipping and `cp -p` do, and the previous code's results would be reported. Beside each
//! artifact a stamp holds the hashes of its sources as first seen after the build.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::home::Home;
use crate::{hash, platform, sources};

/// Returns a source that `executable` was not built from, if there is one: the exercise's own, or that of a crate in the
/// course that it names as a dependency. That library is then discarded, so that cargo's next build is a real one.
pub fn discard_if_stale(executable: &Path, library: &str, home: &Home) -> Option<PathBuf> {
    let linked = modified(executable)?;
    let built: Vec<_> = fs::read_dir(executable.parent()?).ok()?.flatten().map(|entry| entry.file_name()).collect();
    let builds_of = |library: &str| -> Vec<_> {
        let prefix = format!("lib{}-", library.replace('-', "_"));
        let names = built.iter().filter_map(|name| name.to_str());
        let names = names.filter(|name| name.starts_with(&prefix) && name.ends_with(".rlib"));
        names.map(|name| executable.with_file_name(name)).collect()
    };
    let stale_in = |library: &str, dir: &Path| {
        // Cargo keeps one library for each set of features; the last built before the link is the linked one.
        let builds = builds_of(library);
        let last = builds.iter().filter(|path| modified(path) <= Some(linked)).max_by_key(|path| modified(path))?;
        Some((stale_source_of_library(last, dir)?, builds))
    };
    // Hashing the harness would slow every run, and the xtask does check it.
    let mut shared = sources::dependencies(&home.dir).0.into_iter().filter(|name| name != env!("CARGO_PKG_NAME"));
    let (stale, builds) = stale_in(library, &home.dir)
        .or_else(|| Some((stale_source(executable, executable.file_stem()?.to_str()?, &home.dir)?, builds_of(library))))
        .or_else(|| shared.find_map(|name| stale_in(&name, &home.root)))?;
    for path in builds.iter().map(PathBuf::as_path).chain([executable]) {
        // Windows keeps a running executable, and the missing library is enough.
        let _ = fs::remove_file(path);
    }
    Some(stale)
}

/// The same for a library, of the crate in `dir`, that exercises depend on.
pub fn discard_library_if_stale(rlib: &Path, dir: &Path) -> Option<PathBuf> {
    stale_source_of_library(rlib, dir).inspect(|_| _ = fs::remove_file(rlib))
}

fn stale_source_of_library(rlib: &Path, dir: &Path) -> Option<PathBuf> {
    stale_source(rlib, rlib.file_stem()?.to_str()?.strip_prefix("lib")?, dir)
}

/// The files that rustc says it read, each from the folder that it ran in.
pub fn files_read(dep_info: &Path) -> std::io::Result<Vec<String>> {
    let text = fs::read_to_string(dep_info)?;
    let names = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.strip_suffix(':'));
    Ok(names.map(|name| name.replace("\\ ", " ")).collect())
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

fn stale_source(artifact: &Path, unit: &str, dir: &Path) -> Option<PathBuf> {
    let built = modified(artifact)?;
    let stamp_path = artifact.with_file_name(format!("{unit}.casebook.d"));
    let stamp = fs::read_to_string(&stamp_path).ok().and_then(|stamp| serde_json::from_str(&stamp).ok());
    let stamp: Option<BTreeMap<String, String>> =
        stamp.and_then(|(stamped, hashes): (SystemTime, _)| (stamped == built).then_some(hashes));
    let mut hashes = BTreeMap::new();
    for name in files_read(&artifact.with_file_name(format!("{unit}.d"))).ok()? {
        let Some(path) =
            dir.ancestors().map(|root| root.join(&name)).find(|path| path.starts_with(dir) && path.is_file())
        else {
            continue;
        };
        let hash = hash::sha256(&fs::read(&path).ok()?);
        let unchanged = match &stamp {
            Some(stamp) => stamp.get(&name) == Some(&hash),
            None => platform::changed_at(&fs::metadata(&path).ok()?) <= Some(built),
        };
        if !unchanged {
            return Some(path);
        }
        hashes.insert(name, hash);
    }
    if stamp.is_none() {
        // In a read-only build folder, the times alone go on serving.
        let _ = fs::write(stamp_path, serde_json::to_string(&(built, hashes)).ok()?);
    }
    None
}
