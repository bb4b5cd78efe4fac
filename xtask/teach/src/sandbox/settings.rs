//! What an instructor can choose about how students' code is run.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use casebook_course::course::Course;
use casebook_course::{files, parallel};

use super::{Isolation, Sandbox};
use crate::languages;

#[derive(Default)]
pub struct SandboxSettings {
    /// This many submissions run at once. The default is one for each processor.
    pub jobs: Option<NonZero<usize>>,
    /// Submissions may read these folders too.
    pub allow_read: Vec<PathBuf>,
    pub no_sandbox: bool,
}

impl SandboxSettings {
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
        Sandbox::new(isolation, &languages::toolchains(course)?, &self.allow_read, &secrets)
    }
}
