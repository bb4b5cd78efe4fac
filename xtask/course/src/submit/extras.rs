//! What is handed in for staff to read, and what is not handed in.

use anstream::println;
use anyhow::{Result, ensure};
use casebook_engine::home::Within;
use casebook_engine::report::{self, NOTICE, visible};
use casebook_engine::{paths, sources};

use crate::course::{Course, Entry};
use crate::handed_out::MAX_ANSWERS_BYTES;
use crate::record::{self, PREDICTIONS, Predictions};
use crate::tree::{self, Tree};

/// The written answers and the predictions of one exercise. It says what they are, and what is left out.
pub fn extras(course: &Course, entry: &Entry) -> Result<Tree> {
    let note = |text: String| println!("  {NOTICE}note{NOTICE:#}: {}", visible::line(&text));
    let mut files = Tree::new();
    if let Some(path) = entry.home.answers() {
        files = tree::read(&course.root, Some(course.root.join(path)).filter(|path| path.is_file()))?;
        let size = files.values().map(Vec::len).sum::<usize>();
        let limit = MAX_ANSWERS_BYTES >> 20;
        ensure!(size <= MAX_ANSWERS_BYTES, "{} is larger than the limit of {limit} MiB", visible::line(path));
        match (files.is_empty(), sources::edited(&entry.home).contains(path)) {
            (true, _) => note(format!("{path} is missing; `cargo xtask reset {}` brings it back.", entry.name())),
            (false, false) => note(format!("you have not written your answers in {path}.")),
            (false, true) => println!("  with your answers in {}", visible::line(path)),
        }
    }
    let path = course.scratch().join(entry.name()).join("predict").join(record::FILE_NAME);
    let made = crate::files::read_text(&path).ok().and_then(|text| serde_json::from_str::<Predictions>(&text).ok());
    if let Some(made) = made.filter(|made| !made.predictions.is_empty()) {
        println!("  with the predictions that you last made");
        files.insert(entry.path(PREDICTIONS), serde_json::to_vec_pretty(&made)?);
    }
    let left_out = new_files(entry);
    if !left_out.is_empty() {
        note(format!("not handed in: {}.", report::some_of(&left_out, 8)));
    }
    Ok(files)
}

/// Those that the student made in the exercise's folder. The check tells of those in `src/`, but for notes.
fn new_files(entry: &Entry) -> Vec<String> {
    let Within::Handout { files: given, .. } = &entry.home.within else { return Vec::new() };
    let all = paths::files_under(&entry.home.dir).into_iter().map(|path| entry.home.relative(&path));
    let is_in = |path: &str, folder: &str| path.starts_with(&format!("{}/", entry.path(folder)));
    let is_told = |path: &str| is_in(path, "src") && !path.ends_with(".md");
    let is_new = |path: &String| !given.contains_key(path) && !is_in(path, "target");
    all.filter(|path| is_new(path) && !is_told(path) && !sources::is_handed_in(&entry.home, path)).collect()
}
