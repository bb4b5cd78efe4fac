//! Tries a handout as a student would, with cargo, in a folder that no student gets.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use casebook::exercise::Scope;
use casebook::home::COURSE_FILE;
use casebook::runner::Purpose;
use casebook::shape::REPAIRED;
use casebook::{paths, sources};

use super::contents::Contents;
use crate::build::Built;
use crate::course::Course;
use crate::exit::Exit;
use crate::handed_out::LOCK_FILE;
use crate::run::Run;
use crate::{files, parallel, progress, tree};

/// Proves that each exercise builds, fails as handed out, and passes with the worked repair.
///
/// Returns the lock file as cargo left it, which names nothing that the handout lacks.
pub fn prove(course: &Course, contents: &Contents) -> Result<Vec<u8>> {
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
    let proven = try_both(&root, &folder.join("target"), contents);
    fs::remove_dir_all(root.join("exercises"))?;
    proven.context("the handout failed its trial, so it was not written")?;
    files::read(&root.join(LOCK_FILE))
}

fn try_both(root: &Path, target: &Path, contents: &Contents) -> Result<()> {
    let mut trial = Course::around(root)?;
    trial.metadata.target_directory = target.to_owned().try_into()?;
    ensure!(trial.strays().is_empty(), "{}", trial.strays().join("\n"));
    run_each(&trial, |name, run| {
        let (own, others): (Vec<_>, Vec<_>) =
            run.seen.iter().partition(|(slot, _)| slot.implementation == run.exercise.repaired());
        let passes = |seen: &[&(_, casebook::runner::Observation)]| -> Vec<_> {
            seen.iter().map(|(_, observation)| observation.verdict.passed()).collect()
        };
        ensure!(passes(&own).contains(&false), "{name} passes as handed out");
        let is_the_candidate = passes(&own) == passes(&others) && others.iter().all(|(_, it)| it.verdict.as_declared());
        ensure!(is_the_candidate, "as handed out, {name} does not fail as declared\n\n{}", run.failures().trim_end());
        Ok(())
    })?;
    for entry in &trial.entries {
        sources::of_module(&entry.home.dir, REPAIRED).iter().try_for_each(|path| files::remove(path))?;
    }
    tree::stage(&contents.worked_repairs, root)?;
    run_each(&trial, |name, run| {
        ensure!(run.exit() == Exit::Done, "with the worked repair, {name} fails\n\n{}", run.failures().trim_end());
        Ok(())
    })
}

fn run_each(trial: &Course, require: impl Fn(&str, &Run) -> Result<()> + Sync) -> Result<()> {
    let entries = trial.select(None)?;
    let built = Built::of(trial, &entries)?;
    let built = entries.iter().map(|entry| built.require_ready(entry)).collect::<Result<Vec<_>>>()?;
    let bar = progress::bar("trying", built.len());
    let results = parallel::map(&built, parallel::processors(), |ready| {
        let exercise = &ready.exercise;
        let run = Run::of(exercise, &ready.program.runner(Purpose::Feedback), &exercise.slots(Scope::All))?;
        bar.inc(1);
        require(&exercise.home.name, &run)
    });
    results.into_iter().collect()
}
