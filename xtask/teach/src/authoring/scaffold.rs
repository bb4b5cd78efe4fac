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
use crate::languages::{Teaching, Template};

/// Writes the exercise, enrols it, and blesses it from a run.
pub(crate) fn add(language: &dyn Teaching, root: &Path, week: &str, name: &str, template: Template) -> Result<Exit> {
    check_week(week)?;
    language.check_name(root, name)?;
    let place = format!("exercises/{week}/{name}");
    let template = language.exercise_files(name, template)?;
    let own: Tree = template.into_iter().map(|(path, text)| (format!("{place}/{path}"), text.into())).collect();
    for taken in [place.clone(), format!("fixtures/transcripts/{name}.txt")] {
        ensure!(!is_taken(root, &taken, &own), "{taken} exists already; nothing was written");
    }
    let enrolment = language.enrolment(root, &place)?;
    own.iter().try_for_each(|(path, bytes)| files::write(&root.join(path), bytes))?;
    enrolment.iter().try_for_each(|(path, text)| files::rewrite(path, text))?;
    println!("{name}: wrote {place}");
    let course = Course::around(root)?;
    transcripts::bless(&course, &[course.entry(name)?], false)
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
