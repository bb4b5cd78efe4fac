//! Zips what a student hands in, and checks just what is zipped.

mod check;
mod extras;

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Result, ensure};
use casebook_engine::conventions::Conventions;
use casebook_engine::home::CourseFile;
use casebook_engine::report::{self, BAD, NOTICE, diagnosis};
use casebook_engine::{hash, sources};

use self::check::check;
use self::extras::extras;
use crate::bundle;
use crate::course::{Course, Entry};
use crate::handed_out::{self, MAX_WORK_BYTES};
use crate::plumbing::exit::Exit;
use crate::plumbing::files;
use crate::plumbing::tree::{self, Tree};
use crate::running::build::Built;

pub struct Submission {
    pub zip: PathBuf,
    pub file_count: usize,
    pub exercise_count: usize,
    pub exit: Exit,
}

/// Zips the named `exercises`, or else all that are started. It prints how each fares as it goes.
pub fn run(exercises: &[String], out: Option<PathBuf>) -> Result<Submission> {
    let course = Course::here()?;
    let file = course.require_handout("submit")?;
    let path = out.unwrap_or_else(|| course.root.join("submission.zip"));
    let named = exercises.iter().map(|name| Ok(course.entry(name)?.name())).collect::<Result<Vec<_>>>()?;
    let (entries, left_out): (Vec<_>, Vec<_>) = course.entries.iter().partition(|entry| match named.is_empty() {
        true => sources::has_started(&entry.home),
        false => named.contains(&entry.name()),
    });
    let mut exit = Exit::Done;
    // Work done in the wrong file looks like no work at all.
    for entry in left_out.iter().filter(|_| named.is_empty()) {
        for note in diagnosis::misplaced_edits(&entry.home) {
            println!("{NOTICE}{} is left out{NOTICE:#}: {note}", entry.name());
            exit = Exit::Differs;
        }
    }
    ensure!(!entries.is_empty(), "you have not changed any exercise's code yet, so there is nothing to submit");
    let built = Built::of(&course, &entries)?;
    let mut all = Tree::new();
    for entry in &entries {
        let work = handed_out::work(&course.root, &entry.path(""), entry.home.conventions)?;
        let size = work.values().map(Vec::len).sum::<usize>();
        let limit = MAX_WORK_BYTES >> 20;
        let part = entry.home.conventions.words.work;
        ensure!(size <= MAX_WORK_BYTES, "the {part} of {} is larger than the limit of {limit} MiB", entry.name());
        let table = entry.home.own_table().map(|path| course.root.join(path)).filter(|path| path.is_file());
        let table = tree::read(&course.root, table)?;
        let checked = match entry.language.build_script(&entry.home) {
            Some(script) => unchecked(entry, &script),
            None => check(&course, entry, built.recipe(entry)?, &work, table.values().next())?,
        };
        exit = exit.max(checked);
        all.extend(work);
        all.extend(table);
        all.extend(extras(&course, entry)?);
    }
    let shared = edited_shared_files(&course, file);
    if !shared.is_empty() {
        let paths = report::some_of(&shared, 4);
        println!(
            "{BAD}this check may not hold{BAD:#}: it was built with your edits to {paths}, which grading leaves out. Undo them to be sure."
        );
        exit = Exit::Differs;
    }
    files::write(&path, bundle::zipped(&all)?)?;
    Ok(Submission { zip: path, file_count: all.len(), exercise_count: entries.len(), exit })
}

/// The build in place has run the student's `script`, so it does not tell how grading will build.
fn unchecked(entry: &Entry, script: &Path) -> Exit {
    let note = diagnosis::build_script(&entry.home.relative(script));
    println!("{}: {BAD}it could not be checked{BAD:#}: {note}", entry.name());
    Exit::Differs
}

/// Lists the edited manifests and shared sources. The check uses those where they stand, and grading will not.
fn edited_shared_files(course: &Course, file: &CourseFile) -> Vec<String> {
    let is_built = |path: &str| {
        let is_of_an_exercise = course.entries.iter().any(|entry| path.starts_with(&format!("{}/", entry.path(""))));
        let is_built_by =
            |it: &Conventions| path.ends_with(it.manifest) || (path.ends_with(it.extension) && !is_of_an_exercise);
        !path.starts_with("xtask/") && course.languages.iter().any(|language| is_built_by(language.conventions()))
    };
    let present = |path: &str| hash::content_hash_at(&course.root.join(path));
    let edited = file.files.iter().filter(|(path, hash)| is_built(path) && present(path).as_ref() != Some(hash));
    edited.map(|(path, _)| path.clone()).collect()
}
