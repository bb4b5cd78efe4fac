//! The parts of a handout that are about cargo and Rust's modules.

pub(crate) mod linked;
pub(crate) mod starter;
pub(crate) mod unused;
pub(crate) mod workspace;

use anyhow::Result;
use casebook_course::build::Built;
use casebook_course::course::{Course, Entry};
use casebook_course::files;
use casebook_course::tree::{self, Tree};
use casebook_engine::exercise::Exercise;
use casebook_engine::text;

use super::student_sources::other_systems;
use super::{manifests, syntax};

/// Gives an exercise's manifest, and the `main.rs` of one that is a program.
pub(crate) fn build_files(course: &Course, entry: &Entry, exercise: &Exercise) -> Result<Tree> {
    let mut files = Tree::new();
    let main = entry.path(manifests::MAIN);
    // In an adopted exercise, that file is the answer.
    if !entry.home.conventions.is_adopted()
        && !exercise.declarations.programs.is_empty()
        && course.root.join(&main).is_file()
    {
        let text = text::with_lf(&files::read_text(&course.root.join(&main))?);
        files.insert(main.clone(), syntax::without_modules_and_tests(&main, &text, &[])?.into());
    }
    let path = entry.path("Cargo.toml");
    let mut manifest = manifests::parsed(&path, &manifests::handed_out(entry, exercise)?)?;
    linked::avoid_if_needed(&mut manifest, entry, exercise);
    files.insert(path, manifest.to_string().into());
    Ok(files)
}

/// Gives the course's crates that the exercises use. Their tests are left out, since those may quote an answer.
pub(crate) fn shared_crates(course: &Course, built: &Built) -> Result<Tree> {
    let mut files = tree::read(&course.root, built.shared_sources()?)?;
    files.extend(other_systems::modules(&course.root, &files)?);
    for path in files.keys().cloned().collect::<Vec<_>>() {
        let text = || tree::text_of(&files, &path).map(|it| text::with_lf(&it).to_string());
        let edited = match path.rsplit('/').next() {
            Some("Cargo.toml") => manifests::shared(&path, &text()?)?,
            // A file that is only ever included may hold a bare expression.
            _ if path.ends_with(".rs") && text()?.contains("test") => {
                format!("{}\n", syntax::without_modules_and_tests(&path, &text()?, &[])?.trim_end())
            }
            _ => continue,
        };
        files.insert(path, edited.into());
    }
    Ok(files)
}
