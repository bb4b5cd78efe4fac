//! An exercise's source files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::hash;
use crate::home::{Home, Within};
use crate::paths::files_under;
use crate::shape::REPAIRED;

/// All that the exercise in `dir` is built from.
pub fn all(dir: &Path) -> Vec<PathBuf> {
    ["Cargo.toml", "build.rs", "src", "tests"].iter().flat_map(|part| files_under(&dir.join(part))).collect()
}

/// The files of one implementation: `src/NAME.rs`, and whatever is in `src/NAME/`.
pub fn of_module(dir: &Path, name: &str) -> Vec<PathBuf> {
    [format!("{name}.rs"), name.to_owned()].iter().flat_map(|part| files_under(&dir.join("src").join(part))).collect()
}

/// Whether `path` belongs to the implementation `name` of the exercise in `folder`. Both are from the root.
pub fn is_in_module(path: &str, folder: &str, name: &str) -> bool {
    let rest =
        path.strip_prefix(folder).and_then(|rest| rest.strip_prefix(if folder.is_empty() { "src/" } else { "/src/" }));
    rest.and_then(|rest| rest.strip_prefix(name)).is_some_and(|rest| rest == ".rs" || rest.starts_with('/'))
}

/// Where a file of the implementation `from` would be in the implementation `to`. Paths are as in [`is_in_module`].
pub fn twin(path: &str, folder: &str, from: &str, to: &str) -> String {
    format!("{folder}{}", path[folder.len()..].replacen(&format!("src/{from}"), &format!("src/{to}"), 1))
}

/// In a handout, the exercise's files that are not as handed out, and the new ones in `src/`, from the root.
pub fn edited(home: &Home) -> Vec<String> {
    let Within::Handout { files, .. } = &home.within else { return Vec::new() };
    let present = files_under(&home.dir.join("src"));
    let paths: BTreeSet<_> = files.keys().cloned().chain(present.iter().map(|path| home.relative(path))).collect();
    paths.into_iter().filter(|path| hash::content_hash_at(&home.root.join(path)).as_ref() != files.get(path)).collect()
}

/// Whether anything that is handed in has been edited.
pub fn has_started(home: &Home) -> bool {
    edited(home).iter().any(|path| is_handed_in(home, path))
}

pub(crate) fn has_edited_the_repair(home: &Home) -> bool {
    edited(home).iter().any(|path| is_in_module(path, &home.relative(&home.dir), REPAIRED))
}

/// Of a path from the root.
pub fn is_handed_in(home: &Home, path: &str) -> bool {
    is_in_module(path, &home.relative(&home.dir), REPAIRED)
        || [home.own_table(), home.answers()].into_iter().flatten().any(|own| own == path)
}

/// The student's file, or their folder.
pub fn place_to_edit(home: &Home) -> String {
    match &of_module(&home.dir, REPAIRED)[..] {
        [only] => home.relative(only),
        _ => home.relative(&home.dir.join("src").join(REPAIRED)) + "/",
    }
}
