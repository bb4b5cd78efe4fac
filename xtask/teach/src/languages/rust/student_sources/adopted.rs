//! Finds the sources of an adopted exercise that students get: the starter as it is, with its tests and its data.

use std::sync::Arc;

use anyhow::{Result, ensure};
use casebook_course::build::{Built, Ready};
use casebook_course::course::{Course, Entry};
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_rust::{Recipe, adopted};

use super::{files_of_tests, require_no_secret};
use crate::languages::StudentSources;
use crate::languages::rust::syntax;

pub(crate) fn of(course: &Course, entry: &Entry, ready: &Ready, _: &Built, recipe: &Recipe) -> Result<StudentSources> {
    let home = &entry.home;
    let files_of = |name: &str| tree::read(&course.root, home.conventions.files_of(&home.dir, name));
    let mut provided = files_of(CANDIDATE)?;
    let is_declared = ready.exercise.declarations.is_apart(CANDIDATE);
    ensure!(is_declared, "{} needs `apart {CANDIDATE};` in {}", entry.name(), home.conventions.declarations);
    let in_src = |path: &String| home.conventions.counterpart(path, &entry.path(""), CANDIDATE, REPAIRED);
    let start: Tree = provided.iter().map(|(path, bytes)| (in_src(path), bytes.clone())).collect();

    let data = recipe.adopted.iter().flat_map(|it| adopted::data_files(&home.dir, &it.data));
    provided.extend(tree::read(&course.root, data)?);
    let declarations = casebook_course::files::read_text(&course.root.join(&recipe.test_source))?;
    let declarations = syntax::with_listed(&recipe.test_source, &declarations, "apart", &[CANDIDATE])?;
    provided.insert(recipe.test_source.clone(), declarations.into());

    let withheld: Vec<_> = ready.exercise.declarations.near_misses().map(str::to_owned).collect();
    let is_an_answer =
        |path: &&String| entry.is_in_implementation(path, REPAIRED) || entry.is_in_any_of(path, &withheld);
    if let Some(answer) = provided.keys().find(is_an_answer) {
        anyhow::bail!("{} cannot be given to students: its `data` has {answer}", entry.name());
    }
    let tests = Arc::new(files_of_tests(course, ready)?);
    let sources = StudentSources { provided, start, worked_repair: files_of(REPAIRED)?, tests, withheld };
    require_no_secret(entry, &ready.exercise, &sources)?;
    Ok(sources)
}
