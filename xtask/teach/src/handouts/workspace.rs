//! All of a handout that is not of one exercise.

use anyhow::Result;
use casebook_course::build::Built;
use casebook_course::course::{Course, Entry};
use casebook_course::handed_out::BACKUPS;
use casebook_course::tree::{self, Tree};

use crate::embedded::{self, Embedded};
use crate::languages;

/// These are passed on from the course's root, where it has them.
const LICENCES: &[&str] = &["LICENSE", "LICENSE.md", "LICENSE.txt", "LICENSE-APACHE", "LICENSE-MIT"];

pub(crate) fn of(
    course: &Course,
    entries: &[&Entry],
    built: &Built,
    has_own_cases: bool,
    tools: Embedded,
) -> Result<Tree> {
    let licences = LICENCES.iter().map(|name| course.root.join(name)).filter(|path| path.is_file());
    let mut files = tree::read(&course.root, licences)?;
    for (language, _) in languages::among(entries) {
        files.extend(language.handout_workspace(course, entries, built, tools)?);
    }
    let (ignore_file, ignored) = embedded::GIT_IGNORE;
    let (attributes_file, attributes) = embedded::GIT_ATTRIBUTES;
    files.insert(ignore_file.to_owned(), format!("{ignored}/{BACKUPS}\n/submission.zip\n").into());
    files.insert(attributes_file.to_owned(), attributes.into());
    files.insert("README.md".to_owned(), readme(entries, has_own_cases).into());
    Ok(files)
}

fn readme(entries: &[&Entry], has_own_cases: bool) -> String {
    let mut text = "# Exercises in repairing code\n".to_owned();
    let languages = languages::among(entries);
    for (language, first) in &languages {
        if languages.len() > 1 {
            text += &format!("\n## The exercises in {}\n", language.conventions().words.language);
        }
        text += &format!("\n{}", language.handout_guide(first.name()));
    }
    if has_own_cases {
        let command = entries[0].home.conventions.words.verb_command;
        text += &include_str!("../templates/own-cases.in").replace("@COMMAND@", command);
    }
    text += "\n## Exercises\n\n";
    text.extend(entries.iter().map(|it| format!("- {}: [{}](<{}>)\n", it.week, it.name(), it.path("README.md"))));
    text
}
