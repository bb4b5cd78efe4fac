//! A temporary course that uses this checkout's harness.

use std::fs;
use std::ops::Deref;

use crate::{Exercise, Folder, cache, checkout};

/// A test's course lacks these, and cargo would warn of their settings.
const ABSENT_CRATES: [&str; 4] = ["cargo-casebook", "casebook-course", "casebook-teach", "casebook-tests"];

/// A [`Folder`] that is a course.
pub struct Course(Folder);

impl Deref for Course {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl Default for Course {
    fn default() -> Self {
        Self::new()
    }
}

impl Course {
    /// With no exercises yet.
    pub fn new() -> Self {
        let folder = Folder::empty();
        folder.write(
            "Cargo.toml",
            manifest().replace("[workspace]\n", "[workspace]\nmembers = [\n]\ndefault-members = [\n]\n"),
        );
        folder.write("fixtures/course.json", "{\"format\": 1}\n");
        folder.copy_in(&checkout().join("Cargo.lock"), "Cargo.lock");
        Self(folder)
    }

    /// For the one test that needs other dependencies, which are kept for this `purpose` from one run to the next.
    pub fn keeping_builds(purpose: &str) -> Self {
        Self(Self::new().0.keeping_builds_in(cache::lasting_target(purpose)))
    }

    /// With no exercises yet, under cargo's new build layout.
    pub fn under_new_layout() -> Self {
        Self(Self::new().0.under_new_layout())
    }

    /// Starts an exercise at `WEEK/NAME`, with a manifest and an empty library.
    pub fn add(&self, place: &str) -> Exercise {
        Exercise::start(self.enrol(place))
    }

    /// Copies the real exercise at `WEEK/NAME`, with its transcript and the fixtures that its tables name.
    pub fn copy_real(&self, place: &str) -> Exercise {
        let exercise = Exercise::at(self.enrol(place));
        exercise.copy_in(&checkout().join("exercises").join(place), "");
        let tables: String = exercise.files("cases").values().map(|table| String::from_utf8_lossy(table)).collect();
        let transcript = format!("transcripts/{}.txt", exercise.name());
        for (path, bytes) in self.files(checkout().join("fixtures")) {
            if path == transcript || tables.contains(&format!("\"{path}\"")) {
                self.write(format!("fixtures/{path}"), bytes);
            }
        }
        exercise
    }

    /// Where `demo` writes an exercise's record by default.
    pub fn record_path(&self, exercise: &str) -> String {
        self.target().join("casebook").join(exercise).join("observations.json").display().to_string()
    }

    fn enrol(&self, place: &str) -> Folder {
        self.replace("Cargo.toml", "members = [\n", &format!("members = [\n    \"exercises/{place}\",\n"));
        self.inside(format!("exercises/{place}"))
    }
}

/// A workspace without members that builds as the checkout does.
pub(crate) fn manifest() -> String {
    let real = fs::read_to_string(checkout().join("Cargo.toml")).expect("the checkout's manifest");
    let harness = serde_json::json!(checkout().join("harness")).to_string();
    let mut manifest = "[workspace]\nresolver = \"3\"\n\n".to_owned();
    let mut is_kept = false;
    for line in real.lines() {
        if line.starts_with('[') {
            // Cargo warns of a profile for a package that is not there.
            is_kept = line == "[workspace.dependencies]"
                || line.starts_with("[profile") && !ABSENT_CRATES.iter().any(|it| line.contains(it));
        }
        if is_kept {
            manifest += &line.replace("\"harness\"", &harness);
            manifest.push('\n');
        }
    }
    manifest
}
