//! Finds the files that a macro or a build script may have read, of which neither rustc nor cargo keeps a list.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// Finds the files that are not Rust and that a crate's `sources` name in a string, as `#[grammar = "sums.pest"]` does.
///
/// The first source is the crate's root, and only files under its folder count.
pub fn data_files(sources: &[PathBuf]) -> Vec<PathBuf> {
    let Some(top) = sources.first().and_then(|root| root.parent()) else { return Vec::new() };
    let mut found = Vec::new();
    for source in sources.iter().filter(|source| is_rust(source)) {
        // The compiler has read it, so if it is gone now, the build is stale anyway.
        let text = fs::read_to_string(source).unwrap_or_default();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for name in code.flat_map(|line| line.split('"').skip(1)).filter(|name| may_be_a_path(name)) {
            // Macros start from the source's folder, from `src/` or from the manifest's.
            for folder in [source.parent(), Some(top), top.parent()].into_iter().flatten() {
                let path: PathBuf = folder.join(name).components().collect();
                if path.starts_with(top) && path.is_file() && !sources.contains(&path) && !found.contains(&path) {
                    found.push(path);
                }
            }
        }
    }
    found
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

fn may_be_a_path(text: &str) -> bool {
    let path = Path::new(text);
    text.contains(['.', '/'])
        && !is_rust(path)
        && path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}
