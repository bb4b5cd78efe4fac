//! Refuses a build that does not match its sources.
//!
//! Cargo goes by modification times, so it skips a file that was replaced by an older one, as unzipping and `cp -p`
//! do, and the previous code's results would be reported. An error here means that nothing is known, and is no pass.

mod artifact;
mod data_files;
mod libraries;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub use self::artifact::Artifact;
pub use self::data_files::data_files;
use self::libraries::Libraries;

/// How many folders above a test binary a library is looked for. Cargo's layout is no interface, so none is assumed.
const FARTHEST: usize = 4;
/// Beyond a folder with one of these lie other builds.
const TOP_MARKS: [&str; 2] = [".cargo-lock", "CACHEDIR.TAG"];

/// Returns a source that the test binary of the crate in `dir` was not built from, if there is one: its own, its
/// library's, or that of a crate that it reaches by path. That build is discarded, so that cargo's next is a real one.
pub fn discard_stale_build(executable: &Path, dir: &Path) -> io::Result<Option<PathBuf>> {
    let not_found = |what: &str| io::Error::other(format!("{what} is not among cargo's files"));
    let test = Artifact::of(executable, dir)?.ok_or_else(|| not_found("the list of its sources"))?;
    let Libraries { own, reached } = Libraries::of(executable, dir)?;
    let mut libraries = Vec::new();
    if let Some(name) = own {
        libraries = builds_of(&name, &test, dir)?;
        if libraries.is_empty() {
            return Err(not_found(&format!("the library `{name}`")));
        }
    }
    let own_builds = libraries.len();
    for name in reached {
        libraries.extend(builds_of(&name, &test, dir)?);
    }
    let mut stale = None;
    for artifact in libraries.iter().chain([&test]) {
        let source = artifact.discard_if_stale()?;
        stale = stale.or(source);
    }
    if stale.is_some() {
        // Windows keeps a running executable, and a missing library has it linked again.
        for library in &libraries[..own_builds] {
            library.discard();
        }
    }
    Ok(stale)
}

/// Finds the builds of a library that `test` may have been linked with, unless nobody edits that library.
fn builds_of(library: &str, test: &Artifact, dir: &Path) -> io::Result<Vec<Artifact>> {
    let found = nearest_files(library, &test.path);
    let mut builds: Vec<_> =
        found.iter().filter_map(|path| Artifact::of(path, dir).transpose()).collect::<io::Result<_>>()?;
    // Cargo keeps a build for each set of features, and does not say which it used, so each has to be up to date.
    builds.sort_by_key(|build| build.built);
    let latest = builds.pop();
    builds.retain(|build| !build.was_outdated_before(test));
    Ok(builds.into_iter().chain(latest).collect())
}

fn nearest_files(library: &str, executable: &Path) -> Vec<PathBuf> {
    // A macro is a shared library.
    let forms = [(format!("lib{library}-"), ".rlib"), (format!("{DLL_PREFIX}{library}-"), DLL_SUFFIX)];
    let unhashed = format!("lib{library}.rlib");
    let is_one = |path: &PathBuf| {
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        name == unhashed || forms.iter().any(|(start, end)| name.starts_with(start) && name.ends_with(end))
    };
    for (height, folder) in executable.ancestors().skip(1).take(FARTHEST).enumerate() {
        let files = WalkDir::new(folder).min_depth(height + 1).max_depth(height + 1).into_iter().flatten();
        let found: Vec<_> = files.map(walkdir::DirEntry::into_path).filter(is_one).collect();
        if !found.is_empty() || TOP_MARKS.iter().any(|mark| folder.join(mark).exists()) {
            return found;
        }
    }
    Vec::new()
}
