//! The sources that this program was built from.

use casebook_course::languages::rust::LOCK_FILE;
use casebook_course::languages::rust::RESCUE_MANIFEST;
use casebook_engine::tree::Tree;

/// Holds the files of `harness/` and `xtask/`, and `Cargo.lock`, by `/` path from a course's root.
#[derive(Clone, Copy)]
pub struct Embedded(pub &'static [(&'static str, &'static str)]);

/// These files make `cargo xtask` and `cargo rescue` work.
pub(crate) const ALIASES: [(&str, &str); 4] = [
    (".cargo/config.toml", include_str!("templates/cargo-config.in")),
    (RESCUE_MANIFEST, include_str!("templates/rescue/manifest.in")),
    (".cargo/rescue/Cargo.lock", include_str!("templates/rescue/lock.in")),
    (".cargo/rescue/main.rs", include_str!("templates/rescue/main.in")),
];
pub(crate) const GIT_IGNORE: (&str, &str) = (".gitignore", "/target\n__pycache__/\n");
pub(crate) const GIT_ATTRIBUTES: (&str, &str) = (
    ".gitattributes",
    "# Records hash bytes, and a test's data may end its lines as it likes, so git must change none.\n* -text\n",
);

/// Editors read this to check a table.
const SCHEMA: &str = "harness/table.schema.json";

impl Embedded {
    /// Gives the tables' schema, which is all that a course without Rust has of the tools.
    pub(crate) fn schema(self) -> Tree {
        self.0.iter().filter(|(path, _)| *path == SCHEMA).map(|&(path, text)| (path.to_owned(), text.into())).collect()
    }

    /// Gives the files in `folder`, which ends in `/`, by their paths from it.
    pub(crate) fn under(self, folder: &str) -> Tree {
        self.0.iter().filter_map(|&(path, text)| Some((path.strip_prefix(folder)?.to_owned(), text.into()))).collect()
    }

    /// Lists the files of the harness and the xtask.
    pub(crate) fn tools(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0.iter().copied().filter(|(path, _)| *path != LOCK_FILE)
    }
}
