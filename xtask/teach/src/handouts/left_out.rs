//! The files of an exercise that students do not get.

use casebook_course::course::Entry;
use casebook_course::tree::Tree;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::Exercise;
use casebook_engine::{paths, report};
use walkdir::WalkDir;

/// These files of an exercise are for its author alone.
pub(crate) const AUTHORS_OWN: [&str; 3] = ["NOTES.md", "audit.json", "hunt.json"];
/// No handout holds these, so they are not named file by file.
pub(crate) const AS_ALWAYS: &str =
    "worked repairs, near misses, hidden tables and tests, model cases, NOTES.md, audit.json and hunt.json";

/// Names every other file in the exercise's folder that is not among the `given`.
pub(crate) fn note(entry: &Entry, exercise: &Exercise, given: &Tree) -> Option<String> {
    let answers: Vec<_> = exercise.declarations.near_misses().chain([REPAIRED]).collect();
    let is_expected = |path: &str| {
        answers.iter().any(|name| entry.is_in_implementation(path, name))
            || exercise.tables.iter().any(|table| table.source.path == path || entry.path(&table.function) == path)
            || AUTHORS_OWN.iter().any(|name| entry.path(name) == path)
    };
    let mut walk = WalkDir::new(&entry.home.dir).sort_by_file_name().into_iter();
    let mut names = Vec::new();
    while let Some(found) = walk.next() {
        let Ok(found) = found else { continue };
        let path = entry.home.relative(found.path());
        let name = paths::slash_path(&entry.home.dir, found.path());
        let holds_given = || given.keys().any(|it| it.strip_prefix(&path).is_some_and(|rest| rest.starts_with('/')));
        if found.file_name() == "__pycache__" {
            walk.skip_current_dir();
        } else if !found.file_type().is_dir() {
            if !given.contains_key(&path) && !is_expected(&path) && !holds_given() {
                names.push(name);
            }
        } else if [".git", "target"].contains(&&*name) && !holds_given() {
            walk.skip_current_dir();
            names.push(name + "/");
        }
    }
    (!names.is_empty()).then(|| format!("left out of {}: {}", entry.name(), report::some_of(&names, usize::MAX)))
}
