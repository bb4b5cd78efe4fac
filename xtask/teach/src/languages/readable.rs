//! A course without the exercises that stop its tools, so that the other weeks can be graded.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Result, bail};
use casebook_course::course::{Course, Entry};

pub struct Readable {
    /// This is the course itself, or a copy that its tools can read.
    pub course: Course,
    /// This is the root of the course itself, and never of the copy.
    pub root: PathBuf,
    pub left_out: Vec<Broken>,
    /// The lock is held while the copy is in use.
    pub(super) _lock: Option<File>,
}

pub struct Broken {
    /// This path is from the course's root.
    pub folder: String,
    /// This names the tool that cannot read it.
    pub(super) tool: &'static str,
    /// This is in that tool's words.
    pub cause: String,
}

impl Broken {
    pub fn note(&self) -> String {
        format!("note: {} cannot read {}, so it was left out", self.tool, self.folder)
    }
}

impl Readable {
    /// Selects the named exercise, those of the named week, or all. None that the choice covers may be missing.
    pub fn select(&self, exercise: Option<&str>, week: Option<&str>) -> Result<Vec<&Entry>> {
        let mut entries = self.course.select(exercise)?;
        let week = week.map(|week| self.course.week(week)).transpose()?;
        entries.retain(|entry| week.is_none_or(|week| entry.week == week));
        let is_chosen = |broken: &&Broken| entries.iter().any(|entry| entry.path("") == broken.folder);
        if let Some(Broken { folder, tool, cause }) = self.left_out.iter().find(is_chosen) {
            bail!("{tool} cannot read {folder}; mend it, or choose others with `--week` or `--exercise`\n\n{cause}");
        }
        if exercise.is_none() {
            self.course.refuse_strays(week.unwrap_or_default())?;
        }
        Ok(entries)
    }
}
