//! Finds the sources of an adopted exercise that students get: the starter as it is, with its tests and its data.

use std::sync::Arc;

use anyhow::{Result, ensure};
use casebook_course::build::{Built, Ready};
use casebook_course::course::{Course, Entry};
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_rust::{Recipe, adopted};

use super::{files_of_tests, require_no_secret};
use crate::handouts::leaks::sounds_hidden;
use crate::languages::StudentSources;
use crate::languages::rust::syntax;
use std::collections::BTreeMap;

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
    let mut tests = files_of_tests(course, ready)?;
    withhold_hidden_data(entry, ready, &mut provided, &mut tests);
    let tests = Arc::new(tests);
    let sources = StudentSources { provided, start, worked_repair: files_of(REPAIRED)?, tests, withheld };
    require_no_secret(entry, &ready.exercise, &sources)?;
    Ok(sources)
}

/// Moves the data that only hidden tests name out of what students get, and among those tests' own sources.
fn withhold_hidden_data(entry: &Entry, ready: &Ready, provided: &mut Tree, tests: &mut BTreeMap<String, Tree>) {
    let is_hidden = |file: &str| ready.exercise.tables.iter().any(|table| table.hidden && table.function == file);
    let code_of = |tree: &Tree| -> String {
        tree.iter().filter(|(path, _)| path.ends_with(".rs")).map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect()
    };
    let code_of_tests = |hidden: bool| -> String {
        tests.iter().filter(|(file, _)| is_hidden(file) == hidden).map(|(_, tree)| code_of(tree)).collect()
    };
    let hidden_code = code_of_tests(true);
    let public_code = code_of_tests(false) + &code_of(provided);
    let is_secret = |path: &String| {
        let inside = &path[entry.path("").len()..];
        let in_public = spelled(&public_code, inside);
        let is_hidden_by_name =
            !hidden_code.is_empty() && sounds_hidden(inside) && !in_public.is_some_and(sounds_hidden);
        let is_named_by_hidden_tests = closeness(&hidden_code, inside) > closeness(&public_code, inside);
        !path.ends_with(".rs") && (is_hidden_by_name || is_named_by_hidden_tests)
    };
    let secret: Tree;
    (secret, *provided) = std::mem::take(provided).into_iter().partition(|(path, _)| is_secret(path));
    for (_, sources) in tests.iter_mut().filter(|(file, _)| is_hidden(file)) {
        sources.extend(secret.clone());
    }
}

/// Gives the longest end of `path` that `code` spells in whole names.
fn spelled<'a>(code: &str, path: &'a str) -> Option<&'a str> {
    let is_in_a_name = |sign: char| sign.is_alphanumeric() || "._-".contains(sign);
    let mut ends = [path].into_iter().chain(path.match_indices('/').map(|(at, _)| &path[at + 1..]));
    ends.find(|end| {
        code.match_indices(end)
            .any(|(at, _)| !code[..at].ends_with(is_in_a_name) && !code[at + end.len()..].starts_with(is_in_a_name))
    })
}

/// The nearer that `code` comes to naming a file, the higher this is.
#[derive(PartialEq, PartialOrd)]
enum Closeness {
    Nothing,
    /// It spells a path to one of the file's folders, which any name may follow.
    Folder,
    Stem,
    File,
}

fn closeness(code: &str, path: &str) -> Closeness {
    let folders = path.rsplit('/').skip(1).filter(|folder| !["", "tests"].contains(folder));
    let mut endings = folders.flat_map(|folder| ["\"", "/\"", "/{"].map(|rest| format!("{folder}{rest}")));
    // A helper often adds the folder and the ending to a test's word.
    let stem = path.rsplit('/').next().and_then(|name| name.split('.').next()).filter(|stem| !stem.is_empty());
    match spelled(code, path) {
        Some(_) => Closeness::File,
        None if stem.is_some_and(|stem| code.contains(&format!("\"{stem}\""))) => Closeness::Stem,
        None if endings.any(|ending| code.contains(&ending)) => Closeness::Folder,
        None => Closeness::Nothing,
    }
}
