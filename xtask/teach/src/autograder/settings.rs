//! What an instructor chooses for an autograder. The upload's scripts pass it on to each run.

use std::path::PathBuf;

use anyhow::Result;
use casebook_course::course::{Course, Entry};

use crate::gradebooks::assignment::Assignment;
use crate::marking::Scale;

const FOR_THE_GRADER_MB: u64 = 256;

/// The upload's course has the assignment's file under this name.
pub(crate) const ASSIGNMENT_FILE: &str = "assignment.toml";

/// What is graded.
pub enum Subject {
    Exercise(String),
    /// The exercises of the assignment with this file.
    Assignment(PathBuf),
}

pub struct Settings {
    pub subject: Subject,
    pub scale: Scale,
    pub container_mb: u64,
}

impl Settings {
    /// A case must meet its own limit before the container's, or it is killed and the student gets no score.
    pub(crate) fn memory_for_a_case_mb(&self) -> u64 {
        self.container_mb - FOR_THE_GRADER_MB
    }

    /// Reads the assignment, and lists its exercises in its own order.
    pub(crate) fn assignment<'c>(&self, course: &'c Course) -> Result<(Assignment, Vec<&'c Entry>)> {
        let assignment = match &self.subject {
            Subject::Exercise(name) => Assignment::of_equal(&[course.entry(name)?.name()], self.scale.max_score),
            Subject::Assignment(path) => {
                Assignment::read(path, &Vec::from_iter(course.entries.iter().map(Entry::name)))?
            }
        };
        let entries = assignment.exercises().into_iter().map(|name| course.entry(name)).collect::<Result<_>>()?;
        Ok((assignment, entries))
    }

    /// Gives the flags by which the scripts pass these on.
    pub(crate) fn flags(&self, entries: &[&Entry]) -> String {
        let subject = match self.subject {
            Subject::Exercise(_) => format!(
                "--exercise '{}' --max-score {}",
                entries[0].name().replace('\'', r"'\''"),
                self.scale.max_score
            ),
            Subject::Assignment(_) => format!("--assignment {ASSIGNMENT_FILE}"),
        };
        format!("{subject} --scoring {} --container-mb {}", self.scale.scoring.name(), self.container_mb)
    }
}
