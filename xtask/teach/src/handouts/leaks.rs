//! What an author may have put in a handout without meaning to.

use anyhow::{Result, ensure};
use casebook_course::course::Entry;
use casebook_course::files;
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::exercise::Exercise;
use casebook_engine::table::Kind;
use heck::ToSnakeCase;

use crate::languages::rust::adoption;
use crate::languages::{self, SAMPLE_FUNCTION, StudentSources};

/// Refuses what can only be a mistake, and gives a note on what may be one.
pub(crate) fn look_for(entry: &Entry, exercise: &Exercise, student_sources: &StudentSources) -> Result<Vec<String>> {
    for table in exercise.tables.iter().filter(|table| !table.hidden && !table.is_declared_public) {
        let path = &table.source.path;
        let tests = if table.kind == Kind::Test { &*table.function } else { "" };
        let whose = if sounds_hidden(tests) { format!("the name of {tests}") } else { "its name".to_owned() };
        ensure!(
            !sounds_hidden(path.strip_prefix(&entry.path("cases")).unwrap_or(path)) && !sounds_hidden(tests),
            "{path} is a public table, though {whose} says that it is hidden, so nothing was handed out; add `\"hidden\": true` to it, or `\"hidden\": false` if students should get it"
        );
    }
    let remedy = languages::of(&entry.home).remedy_for_another_answer();
    let mut notes = Vec::new();
    for path in lookalikes(entry, student_sources)
        .into_iter()
        .filter(|path| !entry.is_in_any_of(path, &exercise.declarations.proposals))
    {
        notes.push(format!("{path} has the repair's functions, and students get it; if they should not, {remedy}"));
    }
    notes.extend(adoption::ungraded_tests(entry)?);
    let readme = files::read_text(&entry.home.dir.join("README.md")).unwrap_or_default();
    let is_rewritten = !exercise.declarations.functions.iter().any(|name| name == SAMPLE_FUNCTION);
    if is_rewritten && readme.contains(&format!("`{}(text)`", SAMPLE_FUNCTION)) {
        notes.push(format!(
            "{} still gives the contract that `new` wrote, and students get it",
            entry.path("README.md")
        ));
    }
    Ok(notes)
}

/// Takes a table's whole path in `cases/`, so that a folder's name counts too.
pub fn sounds_hidden(path: &str) -> bool {
    let words = path.to_snake_case();
    words.contains("hidden")
        || words.split(|c: char| !c.is_alphabetic()).any(|word| ["private", "secret"].contains(&word))
}

/// Finds shared files that have all the public functions of a file of the repair, and so may be another answer.
fn lookalikes<'a>(entry: &Entry, student_sources: &'a StudentSources) -> Vec<&'a String> {
    let language = languages::of(&entry.home);
    let functions = |files: &Tree, path: &str| {
        tree::text_of(files, path).and_then(|text| language.public_functions(path, &text)).unwrap_or_default()
    };
    let repairs: Vec<_> =
        student_sources.worked_repair.keys().map(|path| functions(&student_sources.worked_repair, path)).collect();
    let is_alike = |path: &&String| {
        let own = functions(&student_sources.provided, path);
        repairs.iter().any(|names| !names.is_empty() && names.iter().all(|name| own.contains(name)))
    };
    student_sources
        .provided
        .keys()
        .filter(|path| !entry.is_in_implementation(path, CANDIDATE))
        .filter(is_alike)
        .collect()
}
