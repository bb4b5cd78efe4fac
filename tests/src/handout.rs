//! Handouts, made once and unpacked for many tests.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::seeding::seed_from;
use crate::{Course, Folder, Output, cache, checkout};

/// Contents by `/` path.
pub type Files = BTreeMap<String, Vec<u8>>;

impl Course {
    /// Runs `handout`, whose trial finds the harness built.
    #[track_caller]
    pub fn hand_out(&self, to: &Folder, options: &[&str]) -> Output {
        let trial = self.target().join(cache::TRIAL);
        if !trial.exists() && self.builds_its_own_way() {
            seed_from(&self.target().join("debug"), &trial.join("target/debug"));
        } else if !trial.exists() {
            cache::seed_trial(self.target());
        }
        self.xtask(&[&["handout", &to.root().to_string_lossy()], options].concat())
    }

    /// A student's copy of what this course last handed out, for whom cargo is set up alike.
    pub fn student(&self, files: &Files) -> Folder {
        if !self.builds_its_own_way() {
            return Folder::quick_handout(files);
        }
        let student = self.another().keeping_builds_in(self.target().join(cache::TRIAL).join("target"));
        files.iter().for_each(|(path, bytes)| _ = student.write(path, bytes));
        cache::backdate_tools(&student);
        student
    }
}

impl Folder {
    pub fn holding(files: &Files) -> Self {
        let folder = Self::empty();
        files.iter().for_each(|(path, bytes)| _ = folder.write(path, bytes));
        folder
    }

    /// A handout as it ships, whose harness is built already.
    pub fn quick_handout(files: &Files) -> Self {
        let folder = Self::holding(files);
        if !folder.exists("harness") {
            return folder.with_the_checkouts_harness();
        }
        cache::backdate_tools(&folder);
        folder.with_builds(cache::seeded_target_for_a_handout())
    }

    /// The handouts of earlier releases are stored without their tools.
    fn with_the_checkouts_harness(self) -> Self {
        let own = json!(checkout().join("harness")).to_string();
        let manifest = self.read("Cargo.toml").replace("    \"harness\",\n", "").replace("    \"xtask\",\n", "");
        self.write("Cargo.toml", manifest.replace("\"harness\"", &own));
        let hash = casebook_engine::hash::content_hash(self.read("Cargo.toml").as_bytes());
        self.edit_json("fixtures/course.json", |file| file["files"]["Cargo.toml"] = hash.into());
        self
    }
}

pub fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(path, options).expect("a name for a zip's entry");
        zip.write_all(bytes).expect("a write to memory");
    }
    zip.finish().expect("a write to memory").into_inner()
}

#[track_caller]
pub fn unzipped(bytes: &[u8]) -> Files {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).expect("a zip");
    let count = zip.len();
    let file = |index| {
        let mut entry = zip.by_index(index).expect("an entry");
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).expect("a readable entry");
        (entry.name().expect("an entry's name").to_string(), bytes)
    };
    (0..count).map(file).collect()
}
