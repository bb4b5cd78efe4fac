mod contents;
mod frame;
mod left_out;
mod own_table;
pub mod readme;
pub mod slips;
mod starter;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};

use anstream::{print, println};
use anyhow::{Result, bail, ensure};
use casebook::home::{COURSE_FILE, CourseFile};
use casebook::paths;
use casebook::report;
use casebook::words::counted;

use self::contents::Contents;
use crate::course::{Course, Entry, UNFINISHED, week_order};
use crate::exit::Exit;
use crate::handed_out::LOCK_FILE;
use crate::{files, handed_out};

/// Make the students' workspace, or bring it up to date
#[derive(clap::Args)]
pub struct Handout {
    dir: PathBuf,
    /// The last week to hand out, by name or number [default: all]
    #[arg(long, value_name = "WEEK")]
    through: Option<String>,
}

impl Handout {
    pub(super) fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        course.require_original("handout")?;
        let dir = files::resolved(&self.dir);
        let (entries, later) = choose(&course, &dir, self.through.as_deref())?;
        let mut contents = Contents::gather(&course, &entries)?;
        let lock = trial::prove(&course, &contents)?;
        contents.tree.insert(LOCK_FILE.to_owned(), lock);
        let merged = handed_out::merge(&dir, &contents.course_file(), &contents.tree)?;
        print!("{}", merged.render());
        if !merged.kept.is_empty() || !merged.kept_cases.is_empty() || !merged.kept_answers.is_empty() {
            println!(
                "note: whoever gets this folder gets those edits; if they are answers, hand out into a new folder"
            );
        }
        println!("left out, as always: {}", left_out::AS_ALWAYS);
        contents.notes.iter().for_each(|note| println!("note: {note}"));
        if !later.is_empty() {
            println!("note: later weeks that the folder held stay in it: {}", report::some_of(&later, 8));
        }
        for name in &merged.restarted {
            println!(
                "note: {name} starts from a new candidate; a student who edited the old one and pulls with git will have a conflict"
            );
        }
        println!(
            "{} holds {}; each builds, fails as handed out, and passes with the worked repair",
            files::shown(&dir),
            counted(entries.len(), "exercise")
        );
        Ok(Exit::Done)
    }
}

/// The exercises to put in `dir`, and the names of those among them that come after the week `through`.
pub fn choose<'a>(course: &'a Course, dir: &Path, through: Option<&str>) -> Result<(Vec<&'a Entry>, Vec<String>)> {
    let earlier = exercises_in(course, dir)?;
    let mut entries = course.select(None)?;
    course.refuse_strays("")?;
    let Some(week) = through else { return Ok((entries, Vec::new())) };
    let last = week_order(course.week(week)?);
    // What students have is never taken back.
    entries.retain(|entry| week_order(&entry.week) <= last || earlier.iter().any(|name| name == entry.name()));
    let later = entries.iter().filter(|entry| week_order(&entry.week) > last).map(|entry| entry.name().to_owned());
    let later = later.collect();
    Ok((entries, later))
}

/// Those of an earlier handout in `dir`. Any other folder has to be as empty as a new repository.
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
            [".", "README", "LICENSE"].iter().any(|start| name.starts_with(start)) || paths::is_litter(&name);
        ensure!(is_usual, "{shown} is no handout, and students would get its {name}; choose a new folder");
    }
    Ok(Vec::new())
}
