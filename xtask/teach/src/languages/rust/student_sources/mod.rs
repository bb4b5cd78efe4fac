//! Finds the sources of a Rust exercise that students get, and cuts the answers and the tests out of them.

pub(crate) mod adopted;
pub(crate) mod other_systems;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use casebook_course::build::{self, Built, Ready};
use casebook_course::course::{Course, Entry};
use casebook_course::tree::{self, Tree};
use casebook_engine::build_dir::BuildDir;
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::exercise::Exercise;
use casebook_engine::table::{Kind, Pin};
use casebook_engine::text;
use casebook_rust::CONVENTIONS;
use casebook_rust::Recipe;

use super::syntax;
use crate::languages::StudentSources;

/// Starts from the files that the compiler read, so no stray file is among them.
pub(crate) fn of(
    course: &Course,
    entry: &Entry,
    ready: &Ready,
    built: &Built,
    recipe: &Recipe,
) -> Result<StudentSources> {
    let name = entry.name();
    let exercise = &ready.exercise;
    let apart =
        exercise.declarations.apart.iter().flat_map(|name| entry.home.conventions.files_of(&entry.home.dir, name));
    let withheld: Vec<_> = exercise.declarations.near_misses().map(str::to_owned).collect();
    let mut provided = Tree::new();
    let mut worked_repair = Tree::new();
    let mut read = tree::read(&course.root, built.sources(entry)?.into_iter().chain(apart))?;
    read.extend(other_systems::modules(&course.root, &read)?);
    for (path, bytes) in read {
        if entry.is_in_implementation(&path, REPAIRED) {
            worked_repair.insert(path, bytes);
        } else if !entry.is_in_any_of(&path, &withheld) {
            provided.insert(path, bytes);
        }
    }
    let is_apart = |path: &str| entry.is_in_any_of(path, &exercise.declarations.apart);
    cut_answers_and_tests(entry, exercise, recipe, &withheld, &mut provided)?;
    let apart_roots =
        exercise.declarations.apart.iter().flat_map(|it| [format!("src/{it}.rs"), format!("src/{it}/mod.rs")]);
    let roots =
        apart_roots.map(|it| entry.path(&it)).chain([recipe.library_source.clone(), recipe.test_source.clone()]);
    let named = named_from(roots.collect(), &provided);
    let compiles = !starts_uncompiled(exercise);
    provided.retain(|path, _| named.contains(path) || compiles && !is_apart(path));
    let start = start_among(entry, &provided);
    ensure!(
        !start.is_empty() && !worked_repair.is_empty() && exercise.declarations.position(CANDIDATE).is_some(),
        "{name} needs both `{CANDIDATE}` and `{REPAIRED}`, each a file or a folder in src/"
    );
    let mut student_sources =
        StudentSources { provided, start, worked_repair, tests: Arc::new(files_of_tests(course, ready)?), withheld };
    if compiles {
        let used = files_compiled(&student_sources, &*build::temporary_dir(course, entry)?, recipe);
        let used = used.with_context(|| format!("{name} cannot be given to students"))?;
        // That drops what only the repair or a near miss read.
        let (mut kept, rest): (Tree, Tree) =
            student_sources.provided.into_iter().partition(|(path, _)| used.contains(path) || is_apart(path));
        let elsewhere = other_systems::modules(&course.root, &kept)?;
        kept.extend(rest.into_iter().filter(|(path, _)| elsewhere.contains_key(path)));
        student_sources.provided = kept;
    }
    require_no_secret(entry, exercise, &student_sources)?;
    Ok(student_sources)
}

/// Takes the tests out of every source, and the near misses out of the library and of `harness!`.
fn cut_answers_and_tests(
    entry: &Entry,
    exercise: &Exercise,
    recipe: &Recipe,
    withheld: &[String],
    provided: &mut Tree,
) -> Result<()> {
    let is_apart = |path: &str| entry.is_in_any_of(path, &exercise.declarations.apart);
    for path in provided.keys().filter(|path| path.ends_with(".rs")).cloned().collect::<Vec<_>>() {
        let text = text::with_lf(&tree::text_of(provided, &path)?);
        // A starter's task may be to mend its syntax.
        if is_apart(&path) && syntax::parse(&path, &text).is_err() {
            let has_tests = text.contains("#[test]") || text.contains("cfg(test)");
            ensure!(!has_tests, "{path} is no valid Rust, so its tests cannot be left out; move them to tests/");
            continue;
        }
        let modules = if path == recipe.library_source { withheld } else { &[] };
        let mut text = syntax::without_modules_and_tests(&path, &text, modules)?;
        if path == recipe.test_source {
            let proposals: Vec<_> = exercise.declarations.proposals.iter().map(String::as_str).collect();
            let kept = [&[CANDIDATE], &proposals[..], &[REPAIRED]].concat();
            let (apart, together): (Vec<_>, Vec<_>) = kept.iter().partition(|it| exercise.declarations.is_apart(it));
            text = syntax::with_implementations(&path, &text, &together)?;
            text = syntax::with_listed(&path, &text, "proposals", &proposals)?;
            text = syntax::with_listed(&path, &text, "apart", &apart)?;
        }
        provided.insert(path, format!("{}\n", text.trim_end()).into());
    }
    for (path, source) in provided.iter().filter(|(path, _)| entry.is_in_any_of(path, &exercise.declarations.proposals))
    {
        let is_alone = syntax::mentions(&String::from_utf8_lossy(source), REPAIRED) == 0;
        ensure!(is_alone, "the proposal in {path} names `{REPAIRED}`, which in a handout is the student's own code");
    }
    Ok(())
}

/// Refuses sources that include a hidden table, a hidden test, the notes or an answer.
fn require_no_secret(entry: &Entry, exercise: &Exercise, student_sources: &StudentSources) -> Result<()> {
    let name = entry.name();
    let public = student_sources.public_tests(exercise);
    let hidden = exercise.tables.iter().filter(|table| table.hidden);
    let secrets = hidden.flat_map(|table| [table.source.path.clone(), entry.path(&table.function)]);
    let is_an_answer = |path: &&String| {
        entry.is_in_implementation(path, REPAIRED) || entry.is_in_any_of(path, &student_sources.withheld)
    };
    for secret in secrets.chain([entry.path("NOTES.md")]).chain(public.keys().filter(is_an_answer).cloned()) {
        let is_kept = !student_sources.provided.contains_key(&secret) && !public.contains_key(&secret);
        ensure!(is_kept, "{name} cannot be given to students: its code includes {secret}");
    }
    Ok(())
}

fn files_compiled(sources: &StudentSources, build_dir: &dyn BuildDir, recipe: &Recipe) -> Result<Vec<String>> {
    let cause = "without its near misses, and with `repaired` a copy of `candidate`, it does not compile";
    recipe.check(build_dir, &[&sources.provided, &sources.start])?.map_err(|errors| anyhow!("{cause}\n\n{errors}"))?;
    Ok(recipe.files_read(build_dir)?.iter().map(|path| tree::name_in(&build_dir.sources(), path)).collect())
}

/// Copies `candidate` under the name `repaired`.
fn start_among(entry: &Entry, provided: &Tree) -> Tree {
    let renamed = |path: &str| CONVENTIONS.counterpart(path, &entry.path(""), CANDIDATE, REPAIRED);
    let candidate = provided.iter().filter(|(path, _)| entry.is_in_implementation(path, CANDIDATE));
    let mut start: Tree = candidate.clone().map(|(path, bytes)| (renamed(path), bytes.clone())).collect();
    // A path such as `"candidate/sums.pest"` has to lead to the student's copy, or their edit would change nothing.
    let folder = entry.path(&format!("src/{CANDIDATE}"));
    let inner = candidate.filter_map(|(path, _)| path.strip_prefix(&folder));
    for file in inner.filter(|file| file.starts_with('/') && !file.ends_with(".rs")) {
        for source in start.iter_mut().filter(|(path, _)| path.ends_with(".rs")).map(|(_, source)| source) {
            let Ok(text) = str::from_utf8(source) else { continue };
            let with_own_copy = |text: String, before: &str| {
                text.replace(&format!("{before}{CANDIDATE}{file}\""), &format!("{before}{REPAIRED}{file}\""))
            };
            *source = ["\"", "/"].into_iter().fold(text.to_owned(), with_own_copy).into();
        }
    }
    start
}

/// Adds to `found` the files that they declare as modules or name in a string, and so on. A compiler that gives up does
/// not list what it read, but it reads no other.
fn named_from(mut found: Vec<String>, files: &Tree) -> Vec<String> {
    let mut next = 0;
    while let Some(path) = found.get(next) {
        let text = files.get(path).map(|bytes| String::from_utf8_lossy(bytes)).unwrap_or_default();
        let words: Vec<_> =
            text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty()).collect();
        let is_named = |path: &&String| {
            let file = path.trim_end_matches("/mod.rs").rsplit('/').next().unwrap_or_default();
            words.windows(2).any(|pair| pair == ["mod", file.trim_end_matches(".rs")])
                || ['"', '/'].iter().any(|before| text.contains(&format!("{before}{file}\"")))
        };
        let new: Vec<_> = files.keys().filter(|path| !found.contains(path)).filter(is_named).cloned().collect();
        found.extend(new);
        next += 1;
    }
    found
}

/// Says whether the candidate is declared to fail every case by not compiling.
fn starts_uncompiled(exercise: &Exercise) -> bool {
    let mut cases = exercise.tables.iter().flat_map(|table| &table.cases);
    cases.all(|case| matches!(case.pin(CANDIDATE), Some(Pin::CompileError(_))))
}

fn files_of_tests(course: &Course, Ready { exercise, runnable }: &Ready) -> Result<BTreeMap<String, Tree>> {
    let files = exercise.tables.iter().filter(|table| table.kind == Kind::Test).map(|table| &table.function);
    let with_sources = |file: &String| {
        let paths = runnable.sources_of_tests(file)?.into_iter().map(|name| course.root.join(name));
        Ok((file.clone(), tree::read(&course.root, paths)?))
    };
    files.map(with_sources).collect()
}
