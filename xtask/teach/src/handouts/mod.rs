mod as_graded;
mod contents;
mod folder;
pub mod leaks;
mod left_out;
mod own_table;
pub mod readme;
mod starter;
mod trial;
mod unused;
mod workspace;

use std::path::PathBuf;

use anstream::{print, println};
use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_course::handed_out::{self, LOCK_FILE};
use casebook_engine::report;
use casebook_engine::words::counted;

use self::contents::Contents;
pub use self::folder::choose;
use crate::embedded::Embedded;
use crate::sandbox::settings::SandboxSettings;

/// Make the students' workspace, or bring it up to date
#[derive(clap::Args)]
pub struct Handout {
    dir: PathBuf,
    /// The last week to hand out, by name or number [default: what the folder holds, or all for a new one]
    #[arg(long, value_name = "WEEK")]
    through: Option<String>,
    /// Go on though someone has worked on an exercise in the folder, and leave that work there
    #[arg(long)]
    keep_work: bool,
    #[arg(skip)]
    pub containment: SandboxSettings,
}

impl Handout {
    pub fn run(self, tools: Embedded) -> Result<Exit> {
        let course = Course::here()?;
        course.require_original("handout")?;
        let dir = files::resolved(&self.dir);
        let (entries, later) = choose(&course, &dir, self.through.as_deref())?;
        if !self.keep_work {
            folder::refuse_work(&dir)?;
        }
        let mut contents = Contents::gather(&course, &entries, tools)?;
        let lock = trial::prove(&course, &contents)?;
        contents.notes.extend(as_graded::prove(&course, &entries, &self.containment)?);
        contents.tree.insert(LOCK_FILE.to_owned(), lock);
        handed_out::add_date(&dir, &mut contents.tree)?;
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
        let waiting = course.entries.iter().filter(|entry| !contents.exercises.contains_key(entry.name()));
        let waiting: Vec<_> = waiting.map(|entry| entry.name().to_owned()).collect();
        if self.through.is_none() && !waiting.is_empty() {
            println!("note: not handed out yet: {}; add a week with `--through`", report::some_of(&waiting, 8));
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
