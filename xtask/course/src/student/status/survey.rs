//! Gathers the rows of a whole course.

use anyhow::Result;
use serde::Serialize;

use super::row::{self, Row, State};
use crate::course::Course;
use crate::plumbing::exit::Exit;

#[derive(Serialize)]
pub struct Survey {
    format: u32,
    pub exercises: Vec<Row>,
    /// In a handout, this names the first exercise that is not done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
    /// Each of these says why a folder that looks like an exercise would not be run.
    pub errors: Vec<String>,
    #[serde(skip)]
    pub(crate) is_handout: bool,
}

impl Survey {
    /// Runs the exercises of the course around the current folder.
    pub fn here() -> Result<Self> {
        let course = Course::here()?;
        let is_handout = course.is_handout();
        let exercises = row::of_all(&course)?;
        let next = exercises.iter().find(|row| is_handout && row.state != State::Done).map(|row| row.name.clone());
        Ok(Self { format: 1, exercises, next, errors: course.strays(), is_handout })
    }

    pub fn exit(&self) -> Exit {
        if !self.errors.is_empty() {
            return Exit::CouldNotRun;
        }
        self.exercises.iter().map(|row| row.state.exit()).max().unwrap_or(Exit::Done)
    }
}
