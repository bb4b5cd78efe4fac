//! From an exercise's files to a program whose tables are read.
//!
//! Cargo builds an exercise where it stands. A [`Recipe`] repeats the last two steps of that build on other sources.

mod cargo;
mod diagnostics;
mod prelinked;
mod program;
mod recipe;
mod site;
mod toolchain;

use std::fmt;

use anyhow::{Result, anyhow};
use casebook::exercise::Exercise;
use casebook::home::Home;
use casebook::report::errors;
use casebook::runner::Purpose;
use casebook::table::TableError;

pub use self::cargo::Built;
pub use self::diagnostics::Diagnostics;
pub use self::prelinked::Prelinked;
pub use self::program::Program;
pub use self::recipe::Recipe;
pub use self::site::{Site, Trusted};
pub use self::toolchain::Toolchain;
use crate::course::{Course, Entry};

/// An exercise that can be run.
pub struct Ready {
    pub exercise: Exercise,
    pub program: Program,
}

/// Why an exercise cannot be.
pub enum Unready {
    DoesNotCompile(Diagnostics),
    BadTables {
        exercise: String,
        errors: Vec<TableError>,
    },
    /// Something else stood in the way, which says nothing of the code.
    Failed(anyhow::Error),
}

impl fmt::Display for Unready {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::DoesNotCompile(errors) => errors.to_string(),
            Self::BadTables { exercise, errors } => errors::all(exercise, errors),
            Self::Failed(error) => format!("{error:#}"),
        };
        out.write_str(text.trim_end())
    }
}

impl Unready {
    pub fn headline(&self) -> &'static str {
        if matches!(self, Self::DoesNotCompile(_)) { "does not compile" } else { "cannot be run" }
    }

    pub fn into_error(self, entry: &Entry) -> anyhow::Error {
        anyhow!("{} {}\n\n{self}", entry.name(), self.headline())
    }
}

impl Ready {
    /// Reads the tables in `home` for a program, putting up with the errors that are `tolerated`.
    pub fn open(home: &Home, program: Program, tolerated: fn(&TableError) -> bool) -> Result<Self, Unready> {
        let runner = program.runner(Purpose::Feedback);
        let shape = runner.shape().map_err(|error| {
            let remedy = "An exercise's Cargo.toml needs `harness = false` under `[[test]] name = \"cases\"`.";
            Unready::Failed(anyhow!("{error}\n{remedy}"))
        })?;
        let (exercise, mut errors) = Exercise::load(home.clone(), shape, &runner);
        errors.retain(|error| !tolerated(error));
        match errors.is_empty() {
            true => Ok(Self { exercise, program }),
            false => Err(Unready::BadTables { exercise: home.name.clone(), errors }),
        }
    }
}

pub fn all(course: &Course, entries: &[&Entry]) -> Result<Vec<Result<Ready, Unready>>> {
    let built = Built::of(course, entries)?;
    Ok(entries.iter().map(|entry| built.ready(entry)).collect())
}

pub fn one(course: &Course, entry: &Entry) -> Result<Ready> {
    Built::of(course, &[entry])?.require_ready(entry)
}
