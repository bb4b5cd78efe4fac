//! Finds which of the files that came with an exercise a student changed, though grading takes only `repaired`.

use std::collections::BTreeSet;

use casebook_course::handed_out::MAX_WORK_BYTES;
use casebook_engine::hash;

use super::exercise::ExerciseToFind;
use super::names;
use super::submission::{File, Submission};

/// Gives the paths in the course of the edited files, and of added build scripts.
///
/// `copies` are the folders in which `repaired` was found.
pub(crate) fn among(
    submission: &Submission,
    files: &[&File],
    copies: &[&str],
    exercise: &ExerciseToFind,
) -> Vec<String> {
    let mut edited = BTreeSet::new();
    for file in files.iter().filter(|file| !names::is_by_product(&file.path)) {
        let handed_out = submission.as_handed_out(file);
        if handed_out.is_none() && names::is_build_script(&file.path) {
            edited.extend(added_script(&file.path, copies, exercise));
        }
        let path = match handed_out {
            Some((path, _)) => {
                Some(path).filter(|path| exercise.given.contains_key(*path) || is_shared(path, exercise))
            }
            None => {
                exercise.given.keys().map(String::as_str).find(|given| is_copy_of(&file.path, given, copies, exercise))
            }
        };
        // A file too large to compare, such as a fixture, is no sign of an edit.
        let Some((path, Ok(bytes))) = path.map(|path| (path, submission.read(file, MAX_WORK_BYTES))) else { continue };
        // The instructor may have corrected the file since, so the handout's own account of it counts too.
        let own = exercise.given.get(path).and_then(|_| hash::content_hash_at(&exercise.home.root.join(path)));
        let versions = [handed_out.map(|(_, hash)| hash), exercise.given.get(path), own.as_ref()];
        if !versions.contains(&Some(&hash::content_hash(&bytes))) {
            edited.insert(path.to_owned());
        }
    }
    edited.into_iter().collect()
}

/// Gives the script's path in the course, if it is in a package that came without one. The student's own build ran it.
fn added_script(path: &str, copies: &[&str], exercise: &ExerciseToFind) -> Option<String> {
    let script = exercise.home.conventions.build_script?;
    let sources = format!("{}/", exercise.home.conventions.source_folder);
    let packages = exercise.given.keys().filter_map(|given| Some(given.split_once(&sources)?.0));
    let mut scripts = packages.map(|folder| format!("{folder}{script}")).chain([exercise.path(script)]);
    scripts.find(|script| !exercise.given.contains_key(script) && is_copy_of(path, script, copies, exercise))
}

/// Says whether `path` is the course's manifest, or part of a library that its exercises use.
fn is_shared(path: &str, exercise: &ExerciseToFind) -> bool {
    !["exercises/", "harness/", "xtask/"].iter().any(|folder| path.starts_with(folder))
        && (path.ends_with(exercise.home.conventions.manifest) || exercise.is_source(path))
}

/// Says whether the submission's `path` is where the course's `given` would be.
fn is_copy_of(path: &str, given: &str, copies: &[&str], exercise: &ExerciseToFind) -> bool {
    let folder_before = |ending: &str| match path.strip_suffix(ending)? {
        "" => Some(""),
        folder => folder.strip_suffix('/'),
    };
    let Some(inside) = given.strip_prefix(&format!("{}/", exercise.path(""))) else {
        return folder_before(given).is_some();
    };
    let source_folder = exercise.home.conventions.source_folder;
    let is_exercise = |folder: &str| {
        exercise.owner(folder.rsplit('/').next().unwrap_or_default()) == Some(&exercise.home.name)
            || copies.contains(&format!("{folder}/{source_folder}").trim_matches('/'))
    };
    // Uploaded one by one, files lose their folders.
    let is_flat =
        |folder: &str| copies.contains(&folder) && (source_folder.is_empty() || !folder.ends_with(source_folder));
    folder_before(inside).is_some_and(is_exercise)
        || folder_before(inside.rsplit('/').next().unwrap_or_default()).is_some_and(is_flat)
}
