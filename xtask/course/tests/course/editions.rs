//! Puts small handouts together without a build.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use casebook_course::{handed_out, tree};
use casebook_engine::hash::content_hash;
use casebook_engine::home::{COURSE_FILE, CourseFile, HandedOut};
use casebook_tests::{Files, Folder, zipped};

use super::has;

pub const DOUBLING: &str = "exercises/week-01/doubling";
pub const WORK: &str = "exercises/week-01/doubling/src/repaired.rs";
pub const OTHER: &str = "exercises/week-01/other";
pub const LATER: &str = "exercises/week-02/later";
pub const DRAFT: &str = ".tmpAb3dE6.tmp";

/// The first edition has `doubling`, and `other`, whose `repaired` is a folder.
pub fn first() -> Files {
    let own = [("src/repaired.rs", "n * n\n"), ("cases/basic.json", "zero\n"), ("cases/extra.json", "four\n")];
    let other = [("src/repaired/mod.rs", "1\n"), ("src/repaired/a.rs", "1\n"), ("src/repaired/gone.rs", "1\n")];
    edition(&[(DOUBLING, &own), (OTHER, &other)])
}

/// The second adds `later`, corrects `basic`, hides `extra`, and gives `other` a new candidate.
pub fn second() -> Files {
    let own = [("src/repaired.rs", "n * n\n"), ("cases/basic.json", "nought\n")];
    let other = [("src/repaired/mod.rs", "2\n"), ("src/repaired/a.rs", "2\n"), ("src/repaired/new.rs", "2\n")];
    edition(&[(DOUBLING, &own), (OTHER, &other), (LATER, &[("src/repaired.rs", "n\n")])])
}

/// Makes a handout that cargo can read, from each exercise's folder and its own files.
pub fn edition(exercises: &[(&str, &[(&str, &str)])]) -> Files {
    let members: Vec<_> = exercises.iter().map(|(folder, _)| folder).collect();
    let manifest = format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\ndefault-members = {members:?}\n");
    let frame = [
        ("Cargo.toml", &*manifest),
        (casebook_course::languages::rust::ORIGINAL_MANIFEST, &manifest),
        (".gitignore", "/target\n"),
    ];
    let mut files: Files = frame.map(|(path, text)| (path.into(), text.into())).into();
    files.insert("README.md".into(), "Sample handout\n".into());
    let mut listed = BTreeMap::new();
    for (folder, own) in exercises {
        let name = folder.rsplit('/').next().unwrap();
        let manifest = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n");
        let usual = ["README.md", "src/lib.rs", "src/candidate.rs", "tests/cases.rs"].map(|path| (path, "// sample\n"));
        let all = usual.into_iter().chain([("Cargo.toml", &*manifest)]).chain(own.iter().copied());
        let mut part: Files = all.map(|(path, text)| (format!("{folder}/{path}"), text.into())).collect();
        part.insert(format!("fixtures/{name}.json"), "4\n".into());
        files.insert(handed_out::originals_path(name), zipped(&part));
        files.extend(part);
        let own_table =
            own.iter().find(|(_, text)| text.contains("\"by\"")).map(|(path, _)| format!("{folder}/{path}"));
        let answers = own.iter().find(|(_, text)| text.starts_with("Why")).map(|(path, _)| format!("{folder}/{path}"));
        listed.insert(
            name.to_owned(),
            HandedOut { path: folder.to_string(), own_table, answers, ..HandedOut::default() },
        );
    }
    let file = CourseFile { format: 1, handout: Some(listed), files: tree::content_hashes(&files) };
    files.insert(COURSE_FILE.into(), (serde_json::to_string_pretty(&file).unwrap() + "\n").into());
    files
}

/// Gives what `update` prints, or its error.
pub fn update(student: &Folder, from: &Folder) -> Result<String, String> {
    let merged = casebook_course::student::update::run(student.root(), from.root(), false);
    merged.map(|merged| merged.render()).map_err(|error| format!("{error:#}"))
}

pub fn as_zip(files: &Files) -> Folder {
    Folder::empty().write("new.zip", zipped(files)).inside("new.zip")
}

/// Lists the paths at which the two differ, line ends aside.
pub fn differences(student: &Folder, wanted: &Files) -> Vec<String> {
    let present = student.files("");
    let hash = |files: &Files, path: &str| files.get(path).map(|bytes| content_hash(bytes));
    let paths: BTreeSet<_> = present.keys().chain(wanted.keys()).collect();
    paths.into_iter().filter(|path| hash(&present, path) != hash(wanted, path)).cloned().collect()
}

pub fn merge(folder: &Folder, edition: &Files) -> Result<(), String> {
    let mut tree = edition.clone();
    let mut file: CourseFile = serde_json::from_slice(&tree.remove(COURSE_FILE).unwrap()).unwrap();
    file.files = tree::content_hashes(&tree);
    handed_out::merge(folder.root(), &file, &tree).map(drop).map_err(|error| format!("{error:#}"))
}

/// For each file that merging `new` into `old` writes, gives the folder as it is when the merge stops at that file.
pub fn cut_short(old: &Files, new: &Files) -> Vec<Folder> {
    let stopped_at = |path: &String| {
        let folder = Folder::holding(old);
        let mut new = new.clone();
        // No file can take the place of a folder. One in a starter's place would be an edit, so there it comes next.
        let blocked = if path.contains("repaired") { format!("{path}.next") } else { path.clone() };
        new.entry(blocked.clone()).or_default();
        if old.contains_key(&blocked) {
            folder.remove(&blocked);
        }
        fs::create_dir_all(folder.path(&blocked)).unwrap();
        has(&merge(&folder, &new).unwrap_err(), "cannot write");
        folder.remove(&blocked).write(folder.path(path).with_file_name(DRAFT), "half a file");
        if let Some(bytes) = old.get(&blocked) {
            folder.write(&blocked, bytes);
        }
        folder
    };
    let written = new.keys().filter(|path| *path != COURSE_FILE && old.get(*path) != new.get(*path));
    written.map(stopped_at).collect()
}
