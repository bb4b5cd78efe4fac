//! From an exercise's files to a test binary whose tables are read.
//!
//! Cargo builds an exercise where it stands. A [`Recipe`] repeats the last two steps of that build on other sources.

mod cargo;
mod prelinked;
mod recipe;
mod toolchain;

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use casebook::exercise::Exercise;
use casebook::report::errors;
use casebook::runner::{Reuse, Runner};
use casebook::table::TableError;

pub use self::cargo::Built;
pub use self::prelinked::Prelinked;
pub use self::recipe::{Job, Recipe};
pub use self::toolchain::Toolchain;
use crate::course::{Course, Entry};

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
    pub fn open(entry: &Entry, executable: PathBuf, tolerated: fn(&TableError) -> bool) -> Result<Self, Unready> {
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
            Err(Unready::CannotRun(errors::all(entry.name(), &found)))
        }
    }

    pub fn runner(&self, reuse: Reuse) -> Runner {
        Runner::new(&self.executable, &self.exercise.home.dir, reuse)
    }
}

pub fn all(course: &Course, entries: &[&Entry]) -> Result<Vec<Result<Ready, Unready>>> {
    let built = Built::of(course, entries)?;
    Ok(entries.iter().map(|entry| built.ready(entry)).collect())
}

pub fn one(course: &Course, entry: &Entry) -> Result<Ready> {
    Built::of(course, &[entry])?.require_ready(entry)
}
