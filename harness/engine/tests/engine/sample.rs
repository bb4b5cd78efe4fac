//! A folder of tables for a made-up exercise, read as its test binary would read it.

use std::fs;
use std::path::PathBuf;

use casebook_engine::declarations::Declarations;
use casebook_engine::home::{Enclosure, Home};
use casebook_engine::report::{self, errors};
use casebook_engine::table::{self, Case, Table, TableError};
use casebook_engine::value::{Pointer, Rules, Tolerance, Value};
use tempfile::TempDir;

pub struct Sample {
    pub home: Home,
    pub declarations: Declarations,
    _folder: TempDir,
}

impl Sample {
    /// It declares `candidate`, `near_miss` and `repaired`, the function `label` and the checks `short` and `tidy`.
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().join("my course, 課程");
        let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        let declarations = Declarations {
            library: "sample".to_owned(),
            generation: "sample".to_owned(),
            implementations: names(&["candidate", "near_miss", "repaired"]),
            functions: names(&["label"]),
            checks: names(&["short", "tidy"]),
            ..Declarations::default()
        };
        let home = Home {
            name: "sample".to_owned(),
            dir: root.clone(),
            root,
            enclosure: Enclosure::Alone,
            conventions: &casebook_rust::CONVENTIONS,
        };
        Self { home, declarations, _folder: folder }
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.home.root.join(path)
    }

    pub fn file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Adds `cases/NAME.json`.
    pub fn table(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.file(&format!("cases/{name}.json"), content)
    }

    /// Adds a sound table that pins both flawed implementations, so that a test's own tables need not.
    pub fn pinned(self) -> Self {
        let case = r#"{"id": "pinned", "input": 0, "expected": 0}"#;
        self.table("pinned", table_of(r#""fails": {"candidate": "crash", "near_miss": "crash"},"#, case))
    }

    pub fn load(&self) -> (Vec<Table>, Vec<TableError>) {
        table::load(&self.home, Some(&self.declarations))
    }

    /// The tables, which must hold no mistake.
    #[track_caller]
    pub fn tables(&self) -> Vec<Table> {
        let (tables, found) = self.load();
        assert!(found.is_empty(), "{}", self.report());
        tables
    }

    pub fn problems(&self) -> Vec<String> {
        self.load().1.into_iter().map(|mistake| mistake.problem).collect()
    }

    /// The mistakes as an author sees them.
    pub fn report(&self) -> String {
        report::plain(&errors::all(&self.home.name, &self.load().1)) + "\n"
    }
}

/// A table of `label`. `settings` is empty, or ends in a comma.
pub fn table_of(settings: &str, cases: &str) -> String {
    format!(r#"{{"function": "label", {settings} "cases": [{cases}]}}"#)
}

/// The cases of one sound table.
#[track_caller]
pub fn read_cases(settings: &str, cases: &str) -> Vec<Case> {
    Sample::new().pinned().table("a", table_of(settings, cases)).tables().remove(0).cases
}

#[track_caller]
pub fn json(text: &str) -> Value {
    Value::parse(text).unwrap()
}

pub fn rules(absolute: f64, relative: f64, unordered: &[&str]) -> Rules {
    let unordered = unordered.iter().map(|pointer| Pointer::parse(pointer).unwrap()).collect();
    Rules { tolerance: Tolerance { absolute, relative }, unordered, ..Rules::default() }
}

/// Compares `$text` with `snapshots/$name.txt`. `SNAPSHOTS=overwrite` writes that file.
macro_rules! assert_snapshot {
    ($name:literal, $text:expr) => {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/snapshots/", $name, ".txt");
        snapbox::assert_data_eq!($text, snapbox::Data::read_from(path.as_ref(), None).raw());
    };
}

pub(crate) use assert_snapshot;
