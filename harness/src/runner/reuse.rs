//! When a used worker gives the verdict that a fresh one would.

use std::path::Path;

use crate::sources;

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

/// Which workers may serve more than one request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reuse {
    Never,
    ForChecks,
    /// Whatever comes out undeclared in a used worker is run again in a fresh one.
    Always,
}

impl Reuse {
    /// As much as cannot change a verdict of the exercise in `dir`.
    pub fn where_safe(dir: &Path) -> Self {
        if may_keep_state(dir) { Self::Never } else { Self::Always }
    }
}

/// Whether a call could affect a later one in the same process. A wrong yes costs only speed.
fn may_keep_state(dir: &Path) -> bool {
    let (dependencies, has_other_code) = sources::dependencies(dir);
    if has_other_code || dependencies.iter().any(|name| !STATELESS_CRATES.contains(&name.as_str())) {
        return true;
    }
    let rust = sources::all(dir).into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    rust.map(std::fs::read_to_string).any(|source| {
        let Ok(source) = source else { return true };
        let mut words = source.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '\'');
        source.contains("#[path") || words.any(|word| LASTING_EFFECTS.contains(&word))
    })
}
