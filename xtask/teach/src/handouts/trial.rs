//! Tries a handout as a student would, in a folder that no student gets.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use casebook_course::build::{self, Built, Ready, Unready};
use casebook_course::course::{Course, Entry};
use casebook_course::exit::Exit;
use casebook_course::run::Run;
use casebook_course::{files, parallel, progress};
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::exercise::Exercise;
use casebook_engine::home::COURSE_FILE;
use casebook_engine::outcome::Outcome;
use casebook_engine::paths;
use casebook_engine::runner::Observation;

use super::contents::Contents;
use crate::languages::{self, HandedOutExercise};
use anyhow::bail;
use casebook_course::languages::LOCK_FILES;
use casebook_course::tree::{self, Tree};

/// Proves that each exercise builds, fails as handed out, passes with the worked repair, and has no unused module.
///
/// Returns any lock files as the build left them, which name nothing that the handout lacks.
pub(crate) fn prove(course: &Course, contents: &Contents) -> Result<Tree> {
    // The folder stays, so that the harness is compiled once for all handouts.
    let folder = course.scratch().join("trial");
    let root = folder.join("handout");
    fs::create_dir_all(&root)?;
    let lock = File::create(folder.join("lock"))?;
    lock.lock().context("cannot lock the trial's folder")?;
    for stale in
        paths::files_under(&root).iter().filter(|it| !contents.tree.contains_key(&paths::slash_path(&root, it)))
    {
        files::remove(stale)?;
    }
    contents.tree.iter().try_for_each(|(path, bytes)| files::write(&root.join(path), bytes))?;
    files::write_json(&root.join(COURSE_FILE), &contents.course_file())?;
    let proven = try_exercises(course, &root, &folder.join("target"), contents);
    fs::remove_dir_all(root.join("exercises"))?;
    proven.context("the handout failed its trial, so it was not written")?;
    tree::read(&root, LOCK_FILES.iter().map(|name| root.join(name)).filter(|path| path.is_file()))
}

fn try_exercises(course: &Course, root: &Path, target: &Path, contents: &Contents) -> Result<()> {
    let mut trial = Course::around(root)?;
    trial.build_folder = target.to_owned();
    trial.refuse_strays("")?;
    let entries = trial.select(None)?;
    let built = Built::of(&trial, &entries)?;
    let bar = progress::bar("trying", entries.len());
    let results = parallel::map(&entries, parallel::processors(), |entry| {
        let mut sources = contents.tree.clone();
        sources.retain(|path, _| contents.exercises[entry.name()].sources.contains(path));
        let mut repair = contents.worked_repairs.clone();
        repair.retain(|path, _| entry.is_in_implementation(path, REPAIRED));
        let recipe = built.recipe(entry)?;
        let runnable = recipe.build(build::temporary_dir(&trial, entry)?, &[&sources, &repair])?;
        let ready = runnable.map_err(Unready::DoesNotCompile).and_then(|it| Ready::open(&entry.home, it, |_| false));
        let ready = ready.map_err(|unready| unready.into_error(entry))?;
        match built.ready(entry) {
            Err(Unready::DoesNotCompile(errors)) if is_declared(&ready.exercise, &errors) => {}
            start => require_the_candidates_failures(&start.map_err(|unready| unready.into_error(entry))?)?,
        }
        let run = Run::quick(&ready)?;
        ensure!(
            run.exit() == Exit::Done,
            "with the worked repair, {} fails\n\n{}",
            entry.name(),
            run.failures().trim_end()
        );
        let kept = listed_to_hand_out(course.entry(entry.name())?)?;
        let handed_out =
            HandedOutExercise { course: &trial, entry, exercise: &ready.exercise, files: &contents.tree, sources };
        let unused = languages::of(&entry.home).unused_code(handed_out, &*recipe, kept)?;
        bar.inc(1);
        Ok(unused)
    });
    let unused = results.into_iter().collect::<Result<Vec<_>>>()?;
    if let Some((entry, _)) = entries.iter().zip(&unused).find(|(_, unused)| !unused.is_empty()) {
        bail!(
            "nothing handed out uses this code, so it could be an answer:\n\n  {}\n\n{}",
            unused.concat().join("\n  "),
            languages::of(&entry.home).remedy_for_unused_code()
        );
    }
    Ok(())
}

/// Reads the names that the author gave as `hand_out`.
fn listed_to_hand_out(entry: &Entry) -> Result<Vec<String>> {
    let names = serde_json::from_value::<Option<Vec<String>>>(entry.language.settings(&entry.home)["hand_out"].clone());
    let form = || {
        format!(
            "{}: `hand_out` is a list of names, as in `hand_out = [\"tools\"]`",
            entry.path(entry.home.conventions.manifest)
        )
    };
    Ok(names.with_context(form)?.unwrap_or_default())
}

fn is_declared(exercise: &Exercise, errors: &Diagnostics) -> bool {
    let outcome = Outcome::DoesNotCompile(errors.clone());
    let mut cases = exercise.tables.iter().flat_map(|table| &table.cases);
    cases.all(|case| case.pin(CANDIDATE).is_some_and(|pin| pin.matches(&outcome, &case.rules)))
}

fn require_the_candidates_failures(ready: &Ready) -> Result<()> {
    let name = &ready.exercise.home.name;
    let run = Run::quick(ready)?;
    let exercise = &ready.exercise;
    let seen = run.seen.iter().filter(|(slot, _)| !exercise.declarations.is_proposal(exercise.implementation(*slot)));
    let (own, others): (Vec<_>, Vec<_>) = seen.partition(|(slot, _)| slot.implementation == exercise.repaired());
    let passes = |seen: &[&(_, Observation)]| seen.iter().map(|(_, it)| it.verdict.passed()).collect::<Vec<_>>();
    ensure!(passes(&own).contains(&false) || exercise.is_testing_alone(), "{name} passes as handed out");
    let is_the_candidate = passes(&own) == passes(&others) && others.iter().all(|(_, it)| it.verdict.as_declared());
    ensure!(is_the_candidate, "as handed out, {name} does not fail as declared\n\n{}", run.failures().trim_end());
    Ok(())
}
