//! Checks, resolves and spells paths.

use std::path::{Component, Path, PathBuf};

/// Spells `path` as the reader would type it: from the current folder, if it is inside that.
pub fn shown(path: &Path) -> String {
    let inside = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    let short = inside.filter(|inside| !inside.as_os_str().is_empty()).unwrap_or(path);
    casebook_engine::report::visible::line(&short.display().to_string())
}

/// Says whether a `/` path from a file or an archive names something under the folder that it is joined to.
pub fn stays_inside(path: &str) -> bool {
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    !path.starts_with(['/', '\\']) && !has_drive && path.split(['/', '\\']).all(|part| part != "..")
}

/// Appends to `stem` the first number with which it names nothing yet.
pub fn unused_path(stem: &Path) -> PathBuf {
    let numbered = |number: u32| PathBuf::from(format!("{}-{number}", stem.display()));
    (1..).map(numbered).find(|path| path.symlink_metadata().is_err()).expect("there is a free number")
}

/// Makes `path` absolute, without `..` and on Unix without links, whether or not all of it exists yet.
pub fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut so_far = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            so_far.pop();
        } else {
            so_far.push(part);
        }
        so_far = casebook_engine::paths::real_path(so_far);
    }
    so_far
}
