//! An exercise's source files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::home::{Home, Setting};
use crate::text;

/// Without one of these words, safe Rust has no way to leave something behind for the next call.
const LASTING_EFFECTS: &[&str] = &[
    "static",
    "thread_local",
    "unsafe",
    "spawn",
    "Command",
    "set_current_dir",
    "set_var",
    "set_hook",
    "take_hook",
    "forget",
    "leak",
    "ManuallyDrop",
    "include",
    "fs",
    "net",
];

/// Dependencies that keep nothing from one call to the next.
const STATELESS_CRATES: &[&str] = &["casebook", "serde", "serde_json"];

/// The files at or under `path`, in name order, without editors' litter and dot files.
pub fn files_under(path: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || text::is_litter(&name))
    });
    walk.flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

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

/// Whether a call could affect a later one in the same process. When in doubt, it could.
pub fn may_keep_state(dir: &Path) -> bool {
    if std::fs::read_to_string(dir.join("Cargo.toml")).is_ok_and(|manifest| may_bring_other_code(&manifest)) {
        return true;
    }
    let rust = all(dir).into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    rust.map(std::fs::read_to_string).any(|source| {
        let Ok(source) = source else { return true };
        let mut words = source.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '\'');
        source.contains("#[path") || words.any(|word| LASTING_EFFECTS.contains(&word))
    })
}

/// Whether a manifest may name code that is neither under `src/` nor known. A wrong yes costs only speed.
fn may_bring_other_code(manifest: &str) -> bool {
    let mut in_dependencies = false;
    manifest.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).any(|line| {
        if line.starts_with('[') {
            in_dependencies = line.contains("dependencies");
            return false;
        }
        let key = line.split(['.', '=', ' ']).next().unwrap_or_default();
        if in_dependencies { !STATELESS_CRATES.contains(&key) } else { key == "path" || key.ends_with("dependencies") }
    })
}

/// In a handout, the exercise's files that are not as handed out, and the new ones in `src/`, from the root.
pub fn edited(home: &Home) -> Vec<String> {
    let Setting::Handout { files, .. } = &home.setting else { return Vec::new() };
    let present = files_under(&home.dir.join("src"));
    let paths: BTreeSet<_> = files.keys().cloned().chain(present.iter().map(|path| home.relative(path))).collect();
    let hash = |path: &str| std::fs::read(home.root.join(path)).ok().map(|bytes| text::content_hash(&bytes));
    paths.into_iter().filter(|path| hash(path).as_ref() != files.get(path)).collect()
}
