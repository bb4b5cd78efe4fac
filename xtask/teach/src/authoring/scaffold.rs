//! A new exercise, written from the template and enrolled in its course.

use std::path::Path;

use anstream::println;
use anyhow::{Result, ensure};
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_course::tree::Tree;
use casebook_engine::paths;
use walkdir::{DirEntry, WalkDir};

use super::transcripts;
use crate::embedded::Embedded;
use crate::languages::Teaching;
use crate::languages::rust::bridge;
use casebook_engine::report;

/// Gives the files that the course in `root` lacks for `language`. It refuses if anything is in their way.
pub(crate) fn lacking_files(language: &dyn Teaching, root: &Path, tools: Embedded) -> Result<Tree> {
    let own = language.course_files(tools);
    refuse_taken(root, language.course_places().iter().map(|place| place.to_string()), &own)?;
    Ok(own)
}

pub(crate) fn refuse_taken(root: &Path, places: impl Iterator<Item = String>, own: &Tree) -> Result<()> {
    let taken: Vec<_> = places.filter(|path| is_taken(root, path, own)).collect();
    ensure!(taken.is_empty(), "{} holds {} already; nothing was written", root.display(), report::some_of(&taken, 4));
    Ok(())
}

pub(crate) fn write_all(root: &Path, own: &Tree) -> Result<()> {
    own.iter().try_for_each(|(path, bytes)| files::write(&root.join(path), bytes))
}

/// Writes `own`, which has the exercises in `places`. It enrols them, and blesses them from a run.
pub(crate) fn add(language: &dyn Teaching, root: &Path, places: &[String], own: &Tree) -> Result<Exit> {
    // A manifest that cannot take the exercises is found before anything is written.
    places.iter().try_for_each(|place| language.enrolment(root, place).map(drop))?;
    write_all(root, own)?;
    for place in places {
        language.enrolment(root, place)?.iter().try_for_each(|(path, text)| files::rewrite(path, text))?;
        println!("{}: wrote {place}", name_in(place));
    }
    bridge::add_if_needed(root)?;
    let course = Course::around(root)?;
    let entries = places.iter().map(|place| course.entry(name_in(place))).collect::<Result<Vec<_>>>()?;
    transcripts::bless(&course, &entries, false)
}

fn name_in(place: &str) -> &str {
    place.rsplit('/').next().unwrap_or(place)
}

pub(crate) fn transcript_of(place: &str) -> String {
    format!("fixtures/transcripts/{}.txt", name_in(place))
}

/// Says whether `path` holds anything but some of the `own` files and their drafts, which a run that was cut short
/// leaves.
pub(crate) fn is_taken(root: &Path, path: &str, own: &Tree) -> bool {
    let is_ours = |entry: DirEntry| {
        let own = own.get(&paths::slash_path(root, entry.path()));
        entry.file_type().is_dir()
            || files::is_draft(entry.path())
            || entry.file_type().is_file() && own.is_some() && own == files::read(entry.path()).ok().as_ref()
    };
    let path = root.join(path);
    let mut walk = WalkDir::new(&path).follow_root_links(false).into_iter();
    path.symlink_metadata().is_ok() && !walk.all(|entry| entry.is_ok_and(is_ours))
}

/// Splits a place such as `week-02/rounding`, as a user typed it.
pub(crate) fn parts_of(place: &str) -> Vec<&str> {
    let parts = place.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    match parts.collect::<Vec<_>>()[..] {
        ["exercises", week, name] => vec![week, name],
        ref parts => parts.to_vec(),
    }
}

pub(crate) fn check_week(week: &str) -> Result<()> {
    ensure!(
        !week.starts_with('.') && !week.contains(|c: char| c.is_control() || "*?[]:<>|\"".contains(c)),
        "`{}` cannot be a week's folder; use a name such as week-02",
        week.escape_debug()
    );
    Ok(())
}
