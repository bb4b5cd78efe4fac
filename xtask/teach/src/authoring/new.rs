//! Adds an exercise to the course.

use anstream::println;
use anyhow::{Result, bail};
use casebook_course::course::Course;
use casebook_course::exit::Exit;

use super::scaffold;
use crate::embedded::Embedded;
use crate::languages::{self, Template};
use anyhow::ensure;
use casebook_engine::tree::Tree;

/// `place` is the week and the name, as the user typed them.
pub fn add_exercise(
    course: &Course,
    place: &str,
    language: Option<&str>,
    template: Template,
    tools: Embedded,
) -> Result<Exit> {
    course.require_original("new")?;
    let root = &course.root;
    let language = language.map_or(Ok(languages::usual_in(root)), languages::named)?;
    let xtask = language.conventions().words.verb_command;
    let [week, name] = scaffold::parts_of(place)[..] else {
        bail!("give a week and a name, as in `{xtask} new week-02/rounding`")
    };
    scaffold::check_week(week)?;
    language.check_name(root, name)?;
    let place = format!("exercises/{week}/{name}");
    let template = language.exercise_files(name, template)?;
    let own: Tree = template.into_iter().map(|(path, text)| (format!("{place}/{path}"), text.into())).collect();
    for taken in [place.clone(), scaffold::transcript_of(&place)] {
        ensure!(!scaffold::is_taken(root, &taken, &own), "{taken} exists already; nothing was written");
    }
    if let Some(twin) = course.entries.iter().find(|entry| entry.name() == name && entry.path("") != place) {
        bail!("{} has that name already; nothing was written", twin.path(""));
    }
    if !root.join(language.course_places()[0]).exists() {
        scaffold::write_all(root, &scaffold::lacking_files(language, root, tools)?)?;
    }
    let exit = scaffold::add(language, root, &[place], &own)?;
    let bless = format!("`{xtask} bless {name}`");
    let files = language.files_to_edit();
    match exit {
        Exit::Done => println!("next: edit its {files}, then `{xtask} pin {name}` and {bless}"),
        _ => println!("the exercise is written; once it builds, run {bless}"),
    }
    Ok(exit)
}
