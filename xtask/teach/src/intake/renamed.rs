//! Finds work that came as one file of another name, in a language whose sources each stand alone.

use casebook_engine::conventions::Layout;

use super::exercise::ExerciseToFind;
use super::submission::{File, Submission};
use super::{names, place};
use crate::languages;

const MOST_FILES_SEARCHED: usize = 200;
const MOST_BYTES_SEARCHED: usize = 1 << 20;

/// Takes the file out of `files`, if just one can be the work.
pub(crate) fn take<'a>(
    submission: &Submission,
    files: &mut Vec<&'a File>,
    exercise: &ExerciseToFind,
) -> Option<&'a File> {
    let is_own = |file: &&File| {
        exercise.is_source(&file.path)
            && !names::is_by_product(&file.path)
            && submission.as_handed_out(file).is_none()
            && !place::is_of_the_course(&file.path, exercise)
    };
    let sources: Vec<_> = files.iter().copied().filter(is_own).collect();
    if exercise.home.conventions.layout != Layout::Flat || sources.len() > MOST_FILES_SEARCHED {
        return None;
    }
    let language = languages::of(exercise.home);
    let heads_in = |bytes: &[u8]| language.function_heads(&String::from_utf8_lossy(bytes));
    let wanted: Vec<_> = exercise.start.values().flat_map(|bytes| heads_in(bytes)).collect();
    let named_after = |file: &File| file.path.rsplit('/').find_map(|part| exercise.namesake(part));
    let could_be_it = |file: &&File| {
        let heads = heads_in(&submission.read(file, MOST_BYTES_SEARCHED).unwrap_or_default());
        let has = |head: &String| heads.contains(head);
        match named_after(file) {
            Some(name) if name != exercise.home.name => false,
            // Nothing says which exercise it is for, so only all of this one's functions can.
            None if !exercise.is_alone => !wanted.is_empty() && wanted.iter().all(has),
            _ => sources.len() == 1 || wanted.is_empty() || wanted.iter().any(has),
        }
    };
    let mut possible: Vec<_> = sources.iter().copied().filter(could_be_it).collect();
    let has_its_name = |file: &&File| file.path.rsplit('/').next().is_some_and(|it| exercise.namesake(it).is_some());
    if possible.iter().any(has_its_name) {
        possible.retain(has_its_name);
    }
    let [only] = possible[..] else { return None };
    // It may import the others, and would then fail for want of files that were handed in.
    let text = String::from_utf8_lossy(&submission.read(only, MOST_BYTES_SEARCHED).ok()?).into_owned();
    let mut stems = sources
        .iter()
        .filter(|file| file.path != only.path)
        .filter_map(|file| names::source_stem(file.path.rsplit('/').next()?));
    if stems.any(|stem| [format!("import {stem}"), format!("from {stem} ")].iter().any(|line| text.contains(line))) {
        return None;
    }
    files.retain(|file| file.path != only.path);
    Some(only)
}
