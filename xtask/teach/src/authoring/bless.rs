//! Blesses a course's transcripts, and finds those that belong to no exercise.

use anstream::{eprintln, println};
use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_engine::paths;
use casebook_engine::report::BAD;

use super::transcripts::bless;

/// Writes the transcript of `exercise`, or of every one. With `only_check`, it writes nothing.
pub fn bless_course(course: &Course, exercise: Option<&str>, only_check: bool) -> Result<Exit> {
    course.require_original("bless")?;
    let mut exit = bless(course, &course.select(exercise)?, only_check)?;
    if exercise.is_none() {
        for stray in course.strays() {
            eprintln!("{BAD}error{BAD:#}: {stray}");
            exit = Exit::CouldNotRun;
        }
        for orphan in orphans(course) {
            println!("{orphan} is orphaned: no exercise has that name; remove it");
            exit = exit.max(Exit::differs_if(only_check));
        }
    }
    Ok(exit)
}

fn orphans(course: &Course) -> Vec<String> {
    let mut found = paths::files_under(&course.root.join("fixtures").join("transcripts"));
    found.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
            && course.entries.iter().all(|entry| entry.home.transcript_path() != *path)
    });
    found.iter().map(|path| paths::slash_path(&course.root, path)).collect()
}
