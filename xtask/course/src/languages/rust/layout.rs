//! Names the files that a course has because it is a cargo workspace.

use std::path::{Path, PathBuf};

pub const MANIFEST: &str = "Cargo.toml";
/// Cargo rewrites this by itself, so a difference is nobody's edit.
pub const LOCK_FILE: &str = "Cargo.lock";
/// A handout keeps a copy of its root manifest here, for when cargo can no longer read it or find an exercise in it.
pub const ORIGINAL_MANIFEST: &str = "fixtures/handed-out/workspace.toml";
pub const BUILD_FOLDER: &str = "target";
/// Through this crate, `cargo test` runs the course's Python exercises too.
pub const BRIDGE: &str = ".cargo/python";
pub(crate) const NO_BRIDGE: &str = "run `cargo xtask init --upgrade`, which adds the crate that does";

pub fn usual_build_folder(root: &Path) -> PathBuf {
    root.join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or(BUILD_FOLDER.into()))
}

/// Cargo starts nothing while a manifest names what is not there. So sources come first, and the root manifest last.
pub fn writing_order(path: &str) -> (bool, bool) {
    (path == MANIFEST, path.ends_with(MANIFEST))
}
