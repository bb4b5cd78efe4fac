//! An exercise of a temporary course, written from strings.

use std::fmt::Display;
use std::ops::Deref;

use crate::Folder;

const MANIFEST: &str = r#"[package]
name = "NAME"
version = "0.1.0"
edition = "2024"
publish = false

[lib]
test = false
doctest = false

[[test]]
name = "cases"
harness = false

[dependencies]
serde.workspace = true

[dev-dependencies]
casebook.workspace = true
"#;

/// A [`Folder`] that is an exercise.
pub struct Exercise(Folder);

impl Deref for Exercise {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl Exercise {
    pub(crate) fn at(folder: Folder) -> Self {
        Self(folder)
    }

    pub(crate) fn start(folder: Folder) -> Self {
        let exercise = Self(folder);
        exercise.write("Cargo.toml", MANIFEST.replace("NAME", exercise.name())).write("src/lib.rs", "");
        exercise
    }

    pub fn name(&self) -> &str {
        self.root().file_name().and_then(|name| name.to_str()).expect("an exercise's name")
    }

    /// Adds to `src/lib.rs`.
    pub fn shared(self, source: &str) -> Self {
        self.write("src/lib.rs", self.read("src/lib.rs") + source + "\n");
        self
    }

    /// Writes `src/NAME.rs`, and declares it in `src/lib.rs`.
    pub fn module(self, name: &str, source: &str) -> Self {
        self.write(format!("src/{name}.rs"), source);
        self.shared(&format!("pub mod {name};"))
    }

    /// Writes `tests/cases.rs`.
    pub fn harness(self, source: &str) -> Self {
        self.write("tests/cases.rs", source);
        self
    }

    /// Writes `cases/NAME.json`, from text or from `json!`.
    pub fn table(self, name: &str, json: impl Display) -> Self {
        self.write(format!("cases/{name}.json"), format!("{json:#}\n"));
        self
    }
}
