//! The list of languages, for all that only staff ask of one.
//!
//! A new language is a folder here that implements [`Teaching`], and an entry in `ALL`. What students need of it too
//! is in `casebook_course::languages`.

mod controls;
mod new_exercise;
pub mod rust;
mod student_sources;
mod teaching;

use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::language::Toolchain;
use casebook_engine::home::Home;

pub use self::controls::{ControlFile, Influence};
pub use self::new_exercise::{ExerciseKind, SAMPLE_FUNCTION, Template};
pub use self::student_sources::StudentSources;
pub use self::teaching::{Edit, HandedOutExercise, Teaching};

pub(crate) static ALL: &[&dyn Teaching] = &[&rust::Rust];

/// `init`, `new` and `import` write for this language, and a handout is laid out as its workspace.
pub(crate) static DEFAULT: &dyn Teaching = &rust::Rust;

/// Gives the language of an exercise.
pub fn of(home: &Home) -> &'static dyn Teaching {
    with_extension(home.conventions.extension)
}

/// Lists each language of a course, with the toolchain that the course uses for it.
pub(crate) fn toolchains(course: &Course) -> Result<Vec<(&'static dyn Teaching, Toolchain)>> {
    let languages = course.languages.iter();
    languages.map(|language| Ok((with_extension(language.conventions().extension), language.toolchain()?))).collect()
}

fn with_extension(extension: &str) -> &'static dyn Teaching {
    let found = ALL.iter().find(|language| language.conventions().extension == extension);
    *found.expect("each language that a course can have is in `ALL`")
}
