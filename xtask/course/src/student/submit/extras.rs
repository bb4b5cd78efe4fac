//! Gathers what is handed in for staff to read, and names what is not handed in.

use anstream::println;
use anyhow::{Result, ensure};
use casebook_engine::home::Enclosure;
use casebook_engine::report::{self, NOTICE, visible};
use casebook_engine::{paths, sources};

use crate::course::{Course, Entry};
use crate::handed_out::MAX_ANSWERS_BYTES;
use crate::languages;
use crate::plumbing::files;
use crate::plumbing::tree::{self, Tree};
use crate::running::record::{self, PREDICTIONS, Predictions};

/// Reads the written answers and the predictions of one exercise. It prints what they are, and what is left out.
pub(crate) fn extras(course: &Course, entry: &Entry) -> Result<Tree> {
    let note = |text: String| println!("  {NOTICE}note{NOTICE:#}: {}", visible::line(&text));
    let mut extras = Tree::new();
    if let Some(path) = entry.home.answers() {
        extras = tree::read(&course.root, Some(course.root.join(path)).filter(|path| path.is_file()))?;
        let size = extras.values().map(Vec::len).sum::<usize>();
        let limit = MAX_ANSWERS_BYTES >> 20;
        ensure!(size <= MAX_ANSWERS_BYTES, "{} is larger than the limit of {limit} MiB", visible::line(path));
        match (extras.is_empty(), sources::edited(&entry.home).contains(path)) {
            (true, _) => note(format!("{path} is missing; `{}` brings it back.", entry.home.command("reset"))),
            (false, false) => note(format!("you have not written your answers in {path}.")),
            (false, true) => println!("  with your answers in {}", visible::line(path)),
        }
    }
    let path = course.scratch().join(entry.name()).join("predict").join(record::FILE_NAME);
    let made = files::read_text(&path).ok().and_then(|text| serde_json::from_str::<Predictions>(&text).ok());
    if let Some(made) = made.filter(|made| !made.predictions.is_empty()) {
        println!("  with the predictions that you last made");
        extras.insert(entry.path(PREDICTIONS), serde_json::to_vec_pretty(&made)?);
    }
    let left_out = new_files(entry);
    if !left_out.is_empty() {
        note(format!("not handed in: {}.", report::some_of(&left_out, 8)));
    }
    Ok(extras)
}

/// Lists the files that the student made in the exercise's folder, and that are not handed in.
/// The check has already named those among the sources, unless they are notes in Markdown.
fn new_files(entry: &Entry) -> Vec<String> {
    let Enclosure::Handout { files: given, .. } = &entry.home.enclosure else { return Vec::new() };
    let all = paths::files_under(&entry.home.dir).into_iter().map(|path| entry.home.relative(&path));
    let is_in = |path: &str, folder: &str| path.starts_with(&format!("{}/", entry.path(folder)));
    let among_sources = entry.home.conventions.sources_in(&entry.home.dir);
    let is_named_by_the_check =
        |path: &str| among_sources.contains(&entry.home.root.join(path)) && !path.ends_with(".md");
    let is_built = |path: &str| languages::BUILD_FOLDERS.iter().any(|folder| is_in(path, folder));
    let is_new = |path: &String| !given.contains_key(path) && !is_built(path);
    all.filter(|path| is_new(path) && !is_named_by_the_check(path) && !sources::is_handed_in(&entry.home, path))
        .collect()
}
