//! From an exercise's files to a test binary whose tables are read.

mod cargo;

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use casebook::exercise::Exercise;
use casebook::report::mistakes;
use casebook::runner::{Reuse, Runner};
use casebook::table::Mistake;

use crate::course::{Course, Entry};
use crate::progress;

/// An exercise that can be run.
pub struct Ready {
    pub exercise: Exercise,
    pub executable: PathBuf,
}

/// Why an exercise cannot be.
#[derive(Debug)]
pub enum Unready {
    /// With the compiler's errors.
    DoesNotCompile(String),
    /// With the mistakes in its tables, or what else stood in the way.
    CannotRun(String),
}

impl fmt::Display for Unready {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::DoesNotCompile(text) | Self::CannotRun(text)) = self;
        out.write_str(text.trim_end())
    }
}

impl Unready {
    pub fn headline(&self) -> &'static str {
        match self {
            Self::DoesNotCompile(_) => "does not compile",
            Self::CannotRun(_) => "cannot be run",
        }
    }

    pub fn into_error(self, entry: &Entry) -> anyhow::Error {
        anyhow!("{} {}\n\n{self}", entry.name(), self.headline())
    }
}

impl Ready {
    /// Reads the tables for a binary, putting up with the mistakes that are `tolerated`.
    pub fn open(entry: &Entry, executable: PathBuf, tolerated: fn(&Mistake) -> bool) -> Result<Self, Unready> {
        let runner = Runner::new(&executable, &entry.home.dir, Reuse::ForChecks);
        let shape = runner.shape().map_err(|error| {
            let remedy = "An exercise's Cargo.toml needs `harness = false` under `[[test]] name = \"cases\"`.";
            Unready::CannotRun(format!("{error}\n{remedy}"))
        })?;
        let (exercise, mut found) = Exercise::load(entry.home.clone(), shape, &runner);
        found.retain(|mistake| !tolerated(mistake));
        if found.is_empty() {
            Ok(Self { exercise, executable })
        } else {
            Err(Unready::CannotRun(mistakes::all(entry.name(), &found)))
        }
    }

    pub fn runner(&self, reuse: Reuse) -> Runner {
        Runner::new(&self.executable, &self.exercise.home.dir, reuse)
    }
}

/// Builds the exercises in place. One that fails does not stop the others.
pub fn all(course: &Course, entries: &[&Entry]) -> Result<Vec<Result<Ready, Unready>>> {
    let _spinner = progress::spinner("building");
    let built = cargo::build(course, entries)?;
    Ok(entries.iter().map(|entry| Ready::open(entry, built.executable(entry)?, |_| false)).collect())
}

pub fn one(course: &Course, entry: &Entry) -> Result<Ready> {
    one_despite(course, entry, |_| false)
}

pub fn one_despite(course: &Course, entry: &Entry, tolerated: fn(&Mistake) -> bool) -> Result<Ready> {
    let _spinner = progress::spinner("building");
    let executable = cargo::build(course, &[entry])?.executable(entry);
    executable.and_then(|test| Ready::open(entry, test, tolerated)).map_err(|unready| unready.into_error(entry))
}
