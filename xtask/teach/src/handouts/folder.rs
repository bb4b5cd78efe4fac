//! What the folder for a handout holds already, and so which exercises go into it.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use casebook_course::course::{Course, Entry, week_order};
use casebook_course::handed_out::{self, BACKUPS};
use casebook_course::recovery::UNFINISHED;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::home::{COURSE_FILE, CourseFile, Home};
use casebook_engine::{hash, paths, report, sources};

/// Gives the exercises to put in `dir`, and the names of those among them that come after the week `through`.
pub fn choose<'a>(course: &'a Course, dir: &Path, through: Option<&str>) -> Result<(Vec<&'a Entry>, Vec<String>)> {
    let earlier = exercises_in(course, dir)?;
    let mut entries = course.select(None)?;
    course.refuse_strays("")?;
    let is_held = |entry: &Entry| earlier.iter().any(|name| name == entry.name());
    let Some(week) = through else {
        if !entries.iter().all(|entry| is_held(entry)) && !earlier.is_empty() {
            // It may have been renamed, and students would then lose it.
            if let Some(gone) = earlier.iter().find(|name| entries.iter().all(|entry| entry.name() != *name)) {
                bail!(
                    "{} holds {gone}, which the course no longer has; name its last week with `--through`",
                    dir.display()
                );
            }
            // No later run takes a week back, so a correction must not bring one along.
            entries.retain(|entry| is_held(entry));
        }
        return Ok((entries, Vec::new()));
    };
    let last = week_order(course.week(week)?);
    // What students have is never taken back.
    entries.retain(|entry| week_order(&entry.week) <= last || is_held(entry));
    let later = entries.iter().filter(|entry| week_order(&entry.week) > last).map(|entry| entry.name().to_owned());
    let later = later.collect();
    Ok((entries, later))
}

/// Refuses a handout in which someone has worked on an exercise, since every student would get that work.
pub(crate) fn refuse_work(dir: &Path) -> Result<()> {
    if !dir.join(COURSE_FILE).exists() {
        return Ok(());
    }
    let file = CourseFile::read(dir)?;
    let editions = handed_out::Editions::read(dir)?;
    let backups = paths::files_under(&dir.join(BACKUPS));

    let mut work = Vec::new();
    for (name, exercise) in file.handout.iter().flatten() {
        let home = Home::in_course(
            name,
            &dir.join(&exercise.path),
            dir,
            &file,
            casebook_course::languages::conventions_of(exercise),
        );
        let code = home.conventions.sources_in(&home.dir);
        let is_work = |path: &String| {
            let present = hash::content_hash_at(&dir.join(path));
            let is_code = code.contains(&dir.join(path));
            (is_code || sources::is_handed_in(&home, path))
                && present.is_some()
                && !editions.has(path, present.as_ref())
        };
        work.extend(sources::edited(&home).into_iter().filter(is_work));
        // `reset` moves a repair to a folder of backups.
        let is_repair = |path: &String| {
            path.splitn(3, '/')
                .nth(2)
                .is_some_and(|inside| home.conventions.belongs_to(inside, &exercise.path, REPAIRED))
        };
        work.extend(backups.iter().map(|path| home.relative(path)).filter(is_repair));
    }
    if dir.join("submission.zip").exists() {
        work.push("submission.zip".to_owned());
    }
    ensure!(
        work.is_empty(),
        "someone has worked in {}, and students would get that work: {}\n\
         Move those files away, and `handout` puts back what belongs there. `--keep-work` leaves them as they are.",
        dir.display(),
        report::some_of(&work, usize::MAX)
    );
    Ok(())
}

/// Names the exercises of an earlier handout in `dir`. Any other folder has to be as empty as a new repository.
fn exercises_in(course: &Course, dir: &Path) -> Result<Vec<String>> {
    let shown = dir.display();
    for part in ["exercises", "fixtures", "harness", "xtask"] {
        ensure!(!dir.starts_with(course.root.join(part)), "{shown} is part of the course; choose a folder outside it");
    }
    if dir.join(COURSE_FILE).exists() {
        let Some(exercises) = CourseFile::read(dir)?.handout else {
            bail!("{shown} is a course with its answers; choose a new folder")
        };
        return Ok(exercises.into_keys().collect());
    }
    // A first `handout` that was cut short found the folder empty, and handed out nothing yet.
    if dir.join(UNFINISHED).exists() {
        return Ok(Vec::new());
    }
    ensure!(!dir.is_file(), "{shown} is a file; choose a new folder");
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_usual =
            [".", "README", "LICENSE"].iter().any(|start| name.starts_with(start)) || paths::is_by_product(&name);
        ensure!(is_usual, "{shown} is no handout, and students would get its {name}; choose a new folder");
    }
    Ok(Vec::new())
}
