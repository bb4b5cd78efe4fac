//! The sources that this program was built from.

use crate::course::way_out::RESCUE_MANIFEST;
use crate::handed_out::LOCK_FILE;

/// The files of `harness/` and `xtask/`, and `Cargo.lock`, by `/` path from a course's root.
pub static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// What makes `cargo xtask` and `cargo rescue` work.
pub const ALIASES: [(&str, &str); 4] = [
    (".cargo/config.toml", include_str!("templates/cargo-config.in")),
    (RESCUE_MANIFEST, include_str!("templates/rescue/manifest.in")),
    (".cargo/rescue/Cargo.lock", include_str!("templates/rescue/lock.in")),
    (".cargo/rescue/main.rs", include_str!("templates/rescue/main.in")),
];
pub const GIT_IGNORE: (&str, &str) = (".gitignore", "/target\n");
pub const GIT_ATTRIBUTES: (&str, &str) = (
    ".gitattributes",
    "# Hashes in records cover bytes, so a checkout must give the same ones everywhere.\n* text=auto eol=lf\n",
);

/// The harness and the xtask.
pub fn tools() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied().filter(|(path, _)| *path != LOCK_FILE)
}
