use anstream::{eprintln, println};
use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_engine::paths;
use casebook_engine::report::BAD;

use super::transcripts::bless;

/// Write the reference transcripts, from runs in which everything was as declared
#[derive(clap::Args)]
pub struct Bless {
    /// [default: every exercise]
    exercise: Option<String>,
    /// Write nothing; fail on a stale, missing or orphaned transcript
    #[arg(long)]
    check: bool,
}

impl Bless {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        course.require_original("bless")?;
        let mut exit = bless(&course, &course.select(self.exercise.as_deref())?, self.check)?;
        if self.exercise.is_none() {
            for stray in course.strays() {
                eprintln!("{BAD}error{BAD:#}: {stray}");
                exit = Exit::CouldNotRun;
            }
            for orphan in orphans(&course) {
                println!("{orphan} is orphaned: no exercise has that name; remove it");
                exit = exit.max(Exit::differs_if(self.check));
            }
        }
        Ok(exit)
    }
}

fn orphans(course: &Course) -> Vec<String> {
    let mut found = paths::files_under(&course.root.join("fixtures").join("transcripts"));
    found.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
            && course.entries.iter().all(|entry| entry.home.transcript_path() != *path)
    });
    found.iter().map(|path| paths::slash_path(&course.root, path)).collect()
}
