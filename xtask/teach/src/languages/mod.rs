//! The list of languages, for all that only staff ask of one.
//!
//! A new language is a folder here that implements [`Teaching`], and an entry in `ALL`. What students need of it too
//! is in `casebook_course::languages`.

mod controls;
mod names;
mod new_exercise;
pub mod python;
mod readable;
pub mod rust;
mod student_sources;
mod teaching;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use casebook_course::course::{Course, Entry};
use casebook_course::files;
use casebook_course::language::Toolchain;
use casebook_engine::home::{COURSE_FILE, CourseFile, Home};

pub use self::controls::{ControlFile, Influence};
pub use self::new_exercise::{ExerciseKind, SAMPLE_FUNCTION, Template};
pub use self::readable::{Broken, Readable};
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
    ALL.iter().filter_map(|&language| Some((language, first_in(language, entries)?))).collect()
}

pub(crate) fn first_in<'a>(language: &dyn Teaching, entries: &[&'a Entry]) -> Option<&'a Entry> {
    entries.iter().copied().find(|entry| entry.home.conventions.name == language.conventions().name)
}

/// Gives the language of an exercise.
pub fn of(home: &Home) -> &'static dyn Teaching {
    with_extension(home.conventions.extension)
}

/// Reads the course around `dir`. Any copy goes in the folder that `scratch` gives for the course's root.
pub fn readable_course(dir: &Path, scratch: impl Fn(&Path) -> PathBuf) -> Result<Readable> {
    let whole = Course::around(dir).and_then(|course| require_readable(&course).map(|()| course));
    let (error, root) = match (whole, CourseFile::find(dir)) {
        (Ok(course), _) => {
            return Ok(Readable { root: course.root.clone(), course, left_out: Vec::new(), _lock: None });
        }
        (Err(error), Ok(Some((root, file)))) if file.handout.is_none() => (error, root),
        (Err(error), _) => return Err(error),
    };
    let folder = files::resolved(&scratch(&root).join(".shadow"));
    let mut copies = ALL.iter().filter_map(|language| language.readable_copy(&root, &folder));
    // If leaving out exercises is no help, the first error is the one to mend.
    copies.find(|copy| (1..copy.course.entries.len()).contains(&copy.left_out.len())).ok_or(error)
}

fn require_readable(course: &Course) -> Result<()> {
    std::thread::scope(|scope| {
        // Each language remembers its toolchain, and finding that takes about as long as this does.
        scope.spawn(|| toolchains(course));
        among(&Vec::from_iter(&course.entries)).iter().try_for_each(|(language, _)| language.require_readable(course))
    })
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
