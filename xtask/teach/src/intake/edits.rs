//! Which of the files that came with an exercise a student changed, though grading takes only `repaired`.

use std::collections::BTreeSet;

use casebook_course::handed_out::MAX_WORK_BYTES;
use casebook_engine::hash;

use super::names;
use super::place::Wanted;
use super::submission::{File, Submission};

const BUILD_SCRIPT: &str = "build.rs";

/// Gives their paths in the course, and those of added build scripts.
///
/// `copies` are the folders in which `repaired` was found.
pub fn among(submission: &Submission, files: &[&File], copies: &[&str], wanted: &Wanted) -> Vec<String> {
    let mut edited = BTreeSet::new();
    for file in files.iter().filter(|file| !names::is_by_product(&file.path)) {
        let handed_out = submission.as_handed_out(file);
        if handed_out.is_none() && is_build_script(&file.path) {
            edited.extend(added_script(&file.path, copies, wanted));
        }
        let path = match handed_out {
            Some((path, _)) => Some(path).filter(|path| wanted.given.contains_key(*path) || is_shared(path)),
            None => wanted.given.keys().map(String::as_str).find(|given| is_copy_of(&file.path, given, copies, wanted)),
        };
        // A file too large to compare, such as a fixture, is no sign of an edit.
        let Some((path, Ok(bytes))) = path.map(|path| (path, submission.read(file, MAX_WORK_BYTES))) else { continue };
        // The instructor may have corrected the file since, so the handout's own account of it counts too.
        let own = wanted.given.get(path).and_then(|_| hash::content_hash_at(&wanted.home.root.join(path)));
        let versions = [handed_out.map(|(_, hash)| hash), wanted.given.get(path), own.as_ref()];
        if !versions.contains(&Some(&hash::content_hash(&bytes))) {
            edited.insert(path.to_owned());
        }
    }
    edited.into_iter().collect()
}

pub fn is_build_script(path: &str) -> bool {
    path.rsplit('/').next() == Some(BUILD_SCRIPT) && !path.contains("src/")
}

/// Gives the script's path in the course, if it is in a crate that came without one. Cargo ran it for the student.
fn added_script(path: &str, copies: &[&str], wanted: &Wanted) -> Option<String> {
    let crates = wanted.given.keys().filter_map(|given| Some(given.split_once("src/")?.0));
    let mut scripts = crates.map(|folder| format!("{folder}{BUILD_SCRIPT}")).chain([wanted.path(BUILD_SCRIPT)]);
    scripts.find(|script| !wanted.given.contains_key(script) && is_copy_of(path, script, copies, wanted))
}

/// The course's manifest, or a crate that its exercises use.
fn is_shared(path: &str) -> bool {
    !["exercises/", "harness/", "xtask/"].iter().any(|folder| path.starts_with(folder))
        && (path.ends_with("Cargo.toml") || path.ends_with(".rs"))
}

/// Whether the submission's `path` is where the course's `given` would be.
fn is_copy_of(path: &str, given: &str, copies: &[&str], wanted: &Wanted) -> bool {
    let folder_before = |ending: &str| match path.strip_suffix(ending)? {
        "" => Some(""),
        folder => folder.strip_suffix('/'),
    };
    let Some(inside) = given.strip_prefix(&format!("{}/", wanted.path(""))) else {
        return folder_before(given).is_some();
    };
    let is_exercise = |folder: &str| {
        wanted.owner(folder.rsplit('/').next().unwrap_or_default()) == Some(&wanted.home.name)
            || copies.contains(&format!("{folder}/src").trim_start_matches('/'))
    };
    // Uploaded one by one, files lose their folders.
    let is_flat = |folder: &str| copies.contains(&folder) && !folder.ends_with("src");
    folder_before(inside).is_some_and(is_exercise)
        || folder_before(inside.rsplit('/').next().unwrap_or_default()).is_some_and(is_flat)
}
