//! From an exercise's files to a program whose tables are read.

mod built;

use std::fmt;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use casebook_engine::build_dir::LocalDir;
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::diagnostics::CompilerError;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::exercise::Exercise;
use casebook_engine::home::Home;
use casebook_engine::report::{errors, failure};
use casebook_engine::runner::Purpose;
use casebook_engine::table::TableError;
use casebook_engine::workers::Runnable;

pub use self::built::Built;
use crate::course::{Course, Entry};

/// An exercise that can be run.
pub struct Ready {
    pub exercise: Exercise,
    pub runnable: Runnable,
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

    /// For a student whose starter does not compile yet.
    pub fn hint(&self, entry: &Entry) -> Option<String> {
        matches!(self, Self::DoesNotCompile(_)).then(|| failure::hint_for_compiling(&entry.home)).flatten()
    }

    pub fn into_error(self, entry: &Entry) -> anyhow::Error {
        let is_of_the_candidate = |error: &CompilerError| {
            error.files.iter().any(|file| entry.is_in_module(file, CANDIDATE)) || error.message.contains("::candidate`")
        };
        let advice = match &self {
            Self::DoesNotCompile(errors)
                if entry.home.handed_out().is_none() && errors.errors().iter().any(is_of_the_candidate) =>
            {
                "\n\nIf the candidate is meant not to compile, take it out of src/lib.rs and the `use` line of `harness!`, \
                 and write `apart candidate;` there."
            }
            _ => "",
        };
        anyhow!("{} {}\n\n{self}{advice}", entry.name(), self.headline())
    }
}

impl Ready {
    /// Reads the tables in `home` for a program, putting up with the errors that are `tolerated`.
    pub fn open(home: &Home, runnable: Runnable, tolerated: fn(&TableError) -> bool) -> Result<Self, Unready> {
        let declarations = runnable.runner(Purpose::Feedback).declarations().map_err(|error| {
            let remedy = "An exercise's tests/cases.rs has to use `casebook::harness!`, and its Cargo.toml needs \
                          `harness = false` under `[[test]] name = \"cases\"`.";
            Unready::Failed(anyhow!("{error}\n{remedy}"))
        })?;
        let runnable = runnable.with_apart(declarations.apart.clone());
        let (exercise, mut errors) = Exercise::load(home.clone(), declarations, &runnable.runner(Purpose::Feedback));
        errors.retain(|error| !tolerated(error));
        match errors.is_empty() {
            true => Ok(Self { exercise, runnable }),
            false => Err(Unready::BadTables { exercise: home.name.clone(), errors }),
        }
    }
}

/// An empty site, for one build. Workers run in the exercise's own folder.
pub fn scratch(course: &Course, entry: &Entry) -> Result<Arc<LocalDir>> {
    let keeper = course.temporary("build")?;
    let folder = keeper.path().to_owned();
    let dir = entry.home.dir.clone();
    Ok(Arc::new(LocalDir { folder, keeper: Arc::new(keeper), in_place: None, dir }))
}

pub fn all(course: &Course, entries: &[&Entry]) -> Result<Vec<Result<Ready, Unready>>> {
    let built = Built::of(course, entries)?;
    Ok(entries.iter().map(|entry| built.ready(entry)).collect())
}

pub fn one(course: &Course, entry: &Entry) -> Result<Ready> {
    Built::of(course, &[entry])?.require_ready(entry)
}
