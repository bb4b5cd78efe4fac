//! Makes the students' workspace: gathers what belongs in it, tries it as a student and a grader would, and writes it.

pub(crate) mod as_graded;
mod contents;
mod folder;
pub mod leaks;
pub(crate) mod left_out;
mod own_table;
pub(crate) mod public_tables;
pub mod readme;
mod summary;
mod trial;
mod workspace;

use std::path::PathBuf;

use anyhow::{Context, Result};
use casebook_course::course::Course;
use casebook_course::files;
use casebook_course::handed_out;

use self::contents::Contents;
pub use self::folder::choose;
pub use self::summary::Summary;
use crate::embedded::Embedded;
use crate::sandbox::settings::SandboxSettings;

pub struct HandoutOptions {
    pub dir: PathBuf,
    /// This is the last week to hand out.
    pub through: Option<String>,
    /// This allows a folder in which someone has worked.
    pub keep_work: bool,
    /// The trial of grading runs with these.
    pub sandbox: SandboxSettings,
}

/// Writes nothing unless every exercise passes both trials.
pub fn hand_out(course: &Course, options: &HandoutOptions, tools: Embedded) -> Result<Summary> {
    course.require_original("handout")?;
    let dir = files::resolved(&options.dir);
    let (entries, later) = choose(course, &dir, options.through.as_deref())?;
    if !options.keep_work {
        folder::refuse_work(&dir)?;
    }
    let mut contents = Contents::gather(course, &entries, tools)?;
    let locks = trial::prove(course, &contents)?;
    let untried = as_graded::prove(course, &entries, &options.sandbox);
    contents.notes.extend(untried.context("a trial of grading failed, so the handout was not written")?);
    contents.tree.extend(locks);
    handed_out::add_date(&dir, &mut contents.tree)?;
    let merged = handed_out::merge(&dir, &contents.course_file(), &contents.tree)?;
    let names = course.entries.iter().map(|entry| entry.name().to_owned());
    let waiting = names.filter(|name| options.through.is_none() && !contents.exercises.contains_key(name)).collect();
    Ok(Summary { dir, exercises: entries.len(), merged, notes: contents.notes, later, waiting })
}
