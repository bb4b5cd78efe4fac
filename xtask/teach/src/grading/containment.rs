//! The options of every verb that runs students' code.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use casebook_course::course::Course;
use casebook_course::{files, parallel};
use casebook_rust::Toolchain;

use crate::intake::Class;
use crate::sandbox::{Isolation, Sandbox};

#[derive(clap::Args)]
pub struct Containment {
    /// How many submissions to run at once [default: one for each processor]
    #[arg(long, short)]
    jobs: Option<NonZero<usize>>,
    /// A further folder that the sandbox lets submissions read, such as an unusual linker's
    #[arg(long, value_name = "DIR")]
    allow_read: Vec<PathBuf>,
    /// Run submissions with all your own rights. The results are marked
    #[arg(long, conflicts_with = "allow_read")]
    no_sandbox: bool,
}

impl Containment {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(parallel::processors, usize::from)
    }

    /// Submissions can read no part of the course, or of `others`.
    pub fn sandbox(&self, course: &Course, others: &[&Path]) -> Result<Sandbox> {
        let answers = [&[&course.root, course.build_folder.as_path()], others].concat();
        for open in self.allow_read.iter().map(|folder| files::resolved(folder)) {
            if let Some(whole) = answers.iter().find(|whole| open.starts_with(files::resolved(whole))) {
                bail!("submissions may read no part of {}, which holds answers", whole.display());
            }
        }
        // Other students' cells are in the temporary folder.
        let home = std::env::home_dir().unwrap_or_default();
        let temporary = std::env::temp_dir();
        let secrets = [&answers[..], &[&home, &temporary]].concat();
        let isolation = if self.no_sandbox { Isolation::None } else { Isolation::Landlock };
        Sandbox::new(isolation, Toolchain::of(&course.root)?, &self.allow_read, &secrets)
    }
}

/// The students in a download. `root` is where the instructor keeps the course.
pub fn class_in(download: &Path, root: &Path, course: &Course) -> Result<Class> {
    ensure!(
        !root.starts_with(files::resolved(download)),
        "the course would pass for a student's work; name the submissions' own folder"
    );
    Class::read(download, &course.entries.iter().map(|entry| entry.home.clone()).collect::<Vec<_>>())
}
