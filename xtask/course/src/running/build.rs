//! Builds exercises and reads their tables, so that they are ready to run.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use casebook_engine::build_dir::LocalDir;
use casebook_engine::exercise::Exercise;
use casebook_engine::home::Home;
use casebook_engine::report::failure;
use casebook_engine::runner::Purpose;
use casebook_engine::table::TableError;
use casebook_engine::workers::Runnable;

use crate::course::{Course, Entry};
pub use crate::language::Unready;
use crate::language::{Build, Recipe};
use crate::plumbing::progress;

/// This holds some exercises' builds. What an earlier build left on disk is never among them.
pub struct Built {
    /// The builds are kept by the exercise's folder.
    builds: HashMap<PathBuf, Box<dyn Build>>,
}

impl Built {
    /// Builds each exercise as if it were alone. One that fails does not stop the others.
    pub fn of(course: &Course, entries: &[&Entry]) -> Result<Self> {
        let _spinner = progress::spinner("building");
        let mut builds = HashMap::new();
        for language in &course.languages {
            let own = entries.iter().filter(|entry| Arc::ptr_eq(&entry.language, language));
            let homes: Vec<_> = own.map(|entry| &entry.home).collect();
            let built = language.build(&homes, &course.build_folder)?;
            builds.extend(homes.iter().map(|home| home.dir.clone()).zip(built));
        }
        Ok(Self { builds })
    }

    pub(crate) fn of_exercise(&self, entry: &Entry) -> &dyn Build {
        &*self.builds[&entry.home.dir]
    }

    pub fn runnable(&self, entry: &Entry) -> Result<Runnable, Unready> {
        self.of_exercise(entry).runnable()
    }

    pub fn ready(&self, entry: &Entry) -> Result<Ready, Unready> {
        Ready::open(&entry.home, self.runnable(entry)?, |_| false)
    }

    /// Makes the exercise ready or fails, for a verb that cannot go on without it.
    pub fn require_ready(&self, entry: &Entry) -> Result<Ready> {
        self.ready(entry).map_err(|unready| unready.into_error(entry))
    }

    pub fn recipe(&self, entry: &Entry) -> Result<Box<dyn Recipe>> {
        self.of_exercise(entry).recipe()
    }

    /// Lists the exercise's files that went into its build.
    pub fn sources(&self, entry: &Entry) -> Result<Vec<PathBuf>> {
        self.of_exercise(entry).sources()
    }

    /// Lists [`Self::sources`], and the sources of any further builds.
    pub fn all_sources(&self, entry: &Entry) -> Result<Vec<PathBuf>> {
        Ok([self.sources(entry)?, entry.home.conventions.inputs_in(&entry.home.dir)].concat())
    }

    /// Lists the course's other files that went into any of the builds.
    pub fn shared_sources(&self) -> Result<Vec<PathBuf>> {
        let mut sources = Vec::new();
        for build in self.builds.values() {
            sources.extend(build.shared_sources()?);
        }
        sources.sort();
        sources.dedup();
        Ok(sources)
    }
}

/// A ready exercise has been built, and its tables have been read.
pub struct Ready {
    pub exercise: Exercise,
    pub runnable: Runnable,
}

impl Unready {
    pub fn headline(&self) -> &'static str {
        if matches!(self, Self::DoesNotCompile(_)) { "does not compile" } else { "cannot be run" }
    }

    /// Gives the author's hint for a student whose starter does not compile yet.
    pub fn hint(&self, entry: &Entry) -> Option<String> {
        matches!(self, Self::DoesNotCompile(_)).then(|| failure::hint_for_compiling(&entry.home)).flatten()
    }

    pub fn into_error(self, entry: &Entry) -> anyhow::Error {
        let advice =
            entry.language.advice(&entry.home, &self).map(|advice| format!("\n\n{advice}")).unwrap_or_default();
        anyhow!("{} {}\n\n{self}{advice}", entry.name(), self.headline())
    }
}

impl Ready {
    /// Reads the tables in `home` for a runnable, putting up with the errors that are `tolerated`.
    pub fn open(home: &Home, runnable: Runnable, tolerated: fn(&TableError) -> bool) -> Result<Self, Unready> {
        let declarations = runnable
            .runner(Purpose::Feedback)
            .declarations()
            .map_err(|error| Unready::Failed(anyhow!("{error}\n{}", home.conventions.words.silent_worker)))?;
        let runnable = runnable.with_apart(declarations.apart.clone());
        let (exercise, mut errors) = Exercise::load(home.clone(), declarations, &runnable.runner(Purpose::Feedback));
        errors.retain(|error| !tolerated(error));
        match errors.is_empty() {
            true => Ok(Self { exercise, runnable }),
            false => Err(Unready::BadTables { exercise: home.name.clone(), errors }),
        }
    }
}

/// Makes an empty folder for one build. Its workers run in the exercise's own folder.
pub fn temporary_dir(course: &Course, entry: &Entry) -> Result<Arc<LocalDir>> {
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
