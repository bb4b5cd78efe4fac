//! The list of languages, for all that only staff ask of one.
//!
//! A new language is a folder here that implements [`Teaching`], and an entry in `ALL`. What students need of it too
//! is in `casebook_course::languages`.

mod controls;
mod names;
mod new_exercise;
pub mod python;
pub mod rust;
mod student_sources;
mod teaching;

use anyhow::Context;
use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::course::Entry;
use casebook_course::language::Toolchain;
use casebook_engine::home::COURSE_FILE;
use casebook_engine::home::Home;
use std::path::Path;

pub use self::controls::{ControlFile, Influence};
pub use self::new_exercise::{ExerciseKind, SAMPLE_FUNCTION, Template};
pub use self::student_sources::StudentSources;
pub use self::teaching::{Edit, HandedOutExercise, Teaching};

pub(crate) static ALL: &[&dyn Teaching] = &[&rust::Rust, &python::Python];

/// Finds a language by the name that users know it by.
pub(crate) fn named(name: &str) -> Result<&'static dyn Teaching> {
    let found = ALL.iter().find(|language| language.conventions().name == name);
    found.copied().with_context(|| format!("there is no language `{}`", name.escape_debug()))
}

/// Gives the language that an author most likely means in `dir`: that of the nearest manifest, or of the course.
pub(crate) fn usual_in(dir: &Path) -> &'static dyn Teaching {
    for folder in dir.ancestors() {
        if let Some(language) = ALL.iter().find(|it| folder.join(it.conventions().manifest).is_file()) {
            return *language;
        }
        if folder.join(COURSE_FILE).is_file() {
            return &python::Python;
        }
    }
    &rust::Rust
}

/// Lists the languages of these exercises, each with the first that is in it.
pub(crate) fn among<'a>(entries: &[&'a Entry]) -> Vec<(&'static dyn Teaching, &'a Entry)> {
    let first =
        |language: &dyn Teaching| entries.iter().find(|it| it.home.conventions.name == language.conventions().name);
    ALL.iter().filter_map(|&language| Some((language, *first(language)?))).collect()
}

/// Gives the language of an exercise.
pub fn of(home: &Home) -> &'static dyn Teaching {
    with_extension(home.conventions.extension)
}

/// Lists each language of a course, with the toolchain that the course uses for it.
pub(crate) fn toolchains(course: &Course) -> Result<Vec<(&'static dyn Teaching, Toolchain)>> {
    let languages = course.languages.iter();
    languages.map(|language| Ok((with_extension(language.conventions().extension), language.toolchain()?))).collect()
}

pub(crate) fn with_extension(extension: &str) -> &'static dyn Teaching {
    let found = ALL.iter().find(|language| language.conventions().extension == extension);
    *found.expect("each language that a course can have is in `ALL`")
}
