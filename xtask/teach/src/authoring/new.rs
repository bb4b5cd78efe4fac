//! Adds an exercise to the course.

use anstream::println;
use anyhow::{Result, bail};
use casebook_course::course::Course;
use casebook_course::exit::Exit;

use super::scaffold;
use crate::languages::{self, Template};

/// `place` is the week and the name, as the user typed them.
pub fn add_exercise(course: &Course, place: &str, template: Template) -> Result<Exit> {
    course.require_original("new")?;
    let language = languages::DEFAULT;
    let xtask = language.conventions().words.verb_command;
    let [week, name] = scaffold::parts_of(place)[..] else {
        bail!("give a week and a name, as in `{xtask} new week-02/rounding`")
    };
    let exit = scaffold::add(language, &course.root, week, name, template)?;
    let bless = format!("`{xtask} bless {name}`");
    let files = language.files_to_edit();
    match exit {
        Exit::Done => println!("next: edit its {files}, then `{xtask} pin {name}` and {bless}"),
        _ => println!("the exercise is written; once it builds, run {bless}"),
    }
    Ok(exit)
}
