//! The instructor's implementations, built in cells to run the cases that students write.
//!
//! A student's inputs are no more to be trusted than their code.

use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow};
use casebook_course::course::Entry;
use casebook_course::tree;
use casebook_engine::exercise::Exercise;
use casebook_engine::runner::{Purpose, Runner};

use super::OwnMark;
use super::grader::Grader;
use crate::sandbox::builder::CellBuilder;

/// Each runner serves one table at a time, and is then kept for the next.
#[derive(Default)]
pub(crate) struct OwnRunners {
    idle: Mutex<Vec<Runner>>,
}

impl OwnRunners {
    /// Marks a student's table. It calls `build` if no runner is idle.
    pub(crate) fn mark(
        &self,
        exercise: &Exercise,
        table: &[u8],
        build: impl FnOnce() -> Result<Runner>,
    ) -> Result<OwnMark> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let runner = idle.map_or_else(build, Ok)?;
        let mark = OwnMark::of(exercise, &runner, table).unwrap_or_else(|error| OwnMark::grader_failed(&error));
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(runner);
        Ok(mark)
    }
}

/// Builds one runner, and refuses unless the model answer gets full marks from it.
pub(crate) fn build(grader: &Grader, entry: &Entry, exercise: &Exercise, builder: &CellBuilder) -> Result<Runner> {
    let sources = tree::read(&grader.course.root, grader.built.all_sources(entry)?)?;
    let runnable = builder.build(&[&sources])?;
    let runnable =
        runnable.map_err(|errors| anyhow!("{} does not compile where cases are graded\n{errors}", entry.name()))?;
    let runner = runnable.with_apart(exercise.declarations.apart.clone()).runner(Purpose::Compare);
    OwnMark::prove_model(exercise, &runner)?;
    Ok(runner)
}
