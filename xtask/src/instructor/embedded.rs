//! The sources that this program was built from.

use crate::handed_out::LOCK_FILE;

/// The files of `harness/` and `xtask/`, and `Cargo.lock`, by `/` path from a course's root.
pub static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// What makes `cargo xtask` work.
pub const CARGO_CONFIG: (&str, &str) =
    (".cargo/config.toml", "[alias]\nxtask = \"run --quiet --package cargo-casebook --\"\n");
pub const GIT_IGNORE: (&str, &str) = (".gitignore", "/target\n");
pub const GIT_ATTRIBUTES: (&str, &str) = (
    ".gitattributes",
    "# Hashes in records cover bytes, so a checkout must give the same ones everywhere.\n* text=auto eol=lf\n",
);

/// The harness and the xtask.
pub fn tools() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied().filter(|(path, _)| *path != LOCK_FILE)
}
