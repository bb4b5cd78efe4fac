//! Checks, before a submission gets nothing, that its work is not somewhere else in it.

use anyhow::{Result, bail, ensure};
use casebook_course::bundle::Kind;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::{hash, report, text};

use super::exercise::ExerciseToFind;
use super::names;
use super::place;
use super::submission::{File, Submission};
use crate::languages;

const MOST_FILES_SEARCHED: usize = 1000;
const MOST_BYTES_SEARCHED: usize = 1 << 20;

/// Fails if one of `files`, which have no place in `repaired`, might hold the work all the same.
pub(crate) fn rule_out(
    submission: &Submission,
    files: &[&File],
    edited: &[String],
    has_copy: bool,
    exercise: &ExerciseToFind,
) -> Result<()> {
    ensure!(!submission.has_typed, "it has text or a link that was typed into the course platform");
    ensure!(!submission.has_earlier_attempts, "an earlier attempt may hold the work");
    if let Some(path) = edited.iter().find(|path| exercise.is_source(path) && !names::is_build_script(path)) {
        bail!("{path} was edited, and may hold the work");
    }
    let repaired = exercise.home.conventions.places_of(REPAIRED);
    let has_sources = submission.files.iter().any(|file| repaired.iter().any(|place| file.path.contains(place)));
    let is_own = |file: &&File| {
        submission.as_handed_out(file).is_none_or(|_| file.path.contains(REPAIRED))
            && !(has_sources && place::is_of_the_course(&file.path, exercise))
    };
    let files: Vec<_> = files.iter().copied().filter(is_own).collect();
    ensure!(files.len() <= MOST_FILES_SEARCHED, "it has more than {MOST_FILES_SEARCHED} other files to search");
    let functions = function_heads(exercise);
    let is_bare = submission.files.iter().all(|file| !exercise.is_source(&file.path));
    let language = exercise.home.conventions.words.language;
    let mut suspects = Vec::new();
    for file in files {
        let File { path, item, .. } = file;
        ensure!(item.kind != Kind::Link, "{} is a link or cannot be read, and no link is followed", item.path);
        ensure!(names::archive_stem(path).is_none(), "{path} was not opened: only zips are, two deep");
        let bytes = submission.read(file, MOST_BYTES_SEARCHED).ok();
        let is_start = |bytes| exercise.start.values().any(|it| hash::content_hash(it) == hash::content_hash(bytes));
        // This is an editor's backup of the untouched file.
        if has_copy && bytes.as_deref().is_some_and(is_start) {
            continue;
        }
        let text = bytes.as_deref().map(text::decode_lossy);
        let has_code = text.as_ref().is_some_and(|text| functions.iter().any(|head| text.contains(head)));
        let namesake = path.rsplit('/').next().and_then(|name| exercise.namesake(name));
        let is_anothers = namesake.is_some_and(|name| name != exercise.home.name);
        if has_code || !is_anothers && is_named_as_work(path, has_copy, exercise.home.conventions.extension) {
            suspects.push((!has_code, path.clone()));
            continue;
        }
        // Where nothing else came, a document, a picture or an address is all that the student has to show.
        let is_opaque = text
            .is_none_or(|text| text.contains(['\0', '\u{fffd}']) || text.contains("://") || text.starts_with("%PDF"));
        let is_hidden = path.split('/').any(|part| part.starts_with('.'));
        ensure!(
            !(is_bare && is_opaque) || is_hidden,
            "{path} may hold the work or lead to it, but is no {language} source"
        );
    }
    // Those that have the exercise's own functions come first.
    suspects.sort_by_key(|(lacks_code, _)| *lacks_code);
    match &Vec::from_iter(suspects.into_iter().map(|(_, path)| path))[..] {
        [] => Ok(()),
        [path] => bail!("{path} may be the work, but its name and place do not say so"),
        paths => bail!("{} may be the work, but their names and places do not say which", report::some_of(paths, 3)),
    }
}

fn is_named_as_work(path: &str, has_copy: bool, extension: &str) -> bool {
    let path = path.to_lowercase();
    // Beside a copy, the word in a folder's name says nothing of the files in it.
    let name = if has_copy { path.rsplit('/').next().unwrap_or_default() } else { &path };
    [extension, ".patch", ".diff"].iter().any(|ending| path.ends_with(ending))
        || (name.contains(REPAIRED) && (!has_copy || name.contains(extension)))
}

/// Gives the text that starts each function that was handed out to be repaired.
fn function_heads(exercise: &ExerciseToFind) -> Vec<String> {
    let language = languages::of(exercise.home);
    exercise.start.values().flat_map(|bytes| language.function_heads(&String::from_utf8_lossy(bytes))).collect()
}
