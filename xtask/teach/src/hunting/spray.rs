//! Measures what a student would earn with random cases, whose answers they copy from right code.

use std::collections::BTreeSet;

use anyhow::Result;
use casebook_course::build::Ready;
use casebook_course::files;
use casebook_course::run::Run;
use casebook_engine::runner::{Purpose, Runner};
use casebook_engine::table::{Case, Table, Targets};
use serde::Serialize;

use super::inputs::{Inputs, Literals};
use super::reference::{CallMode, Reference};
use crate::languages;

/// So many tables of random cases are tried, each from a seed of its own.
const TABLES: u64 = 30;
/// A table is given up after this many times its number of cases, however few inputs have fitted.
const MOST_MADE: usize = 20;

#[derive(Serialize)]
pub(crate) struct Spray {
    pub(crate) cases: usize,
    /// This is the mean share of the table's mark, from 0 to 1.
    pub(crate) share: f64,
    /// Each target is here, with the share of the random tables that caught it.
    pub(crate) targets: Vec<(String, f64)>,
}

/// There is none without a table for students. The inputs are made only of what students get, and are like the public ones.
pub(crate) fn measure(ready: &Ready, run: &Run) -> Result<Option<Spray>> {
    let exercise = &ready.exercise;
    let Some((position, own)) = exercise.own_table() else { return Ok(None) };
    let name = &exercise.tables[position].function;
    let function = exercise.declarations.functions.iter().position(|it| it == name).unwrap_or_default();
    let is_public = |table: &Table| !table.hidden && table.own.is_none() && table.function == *name;
    let public = run
        .seen
        .iter()
        .filter(|(slot, _)| slot.implementation == exercise.repaired() && is_public(exercise.table(slot.at)));
    let public: Vec<_> = public.map(|(slot, seen)| (&exercise.case(slot.at).input, &seen.call.outcome)).collect();
    if public.is_empty() {
        return Ok(None);
    }
    let contract = files::read_text(&exercise.home.dir.join("README.md")).unwrap_or_default();
    let literals = Literals::of(languages::of(&exercise.home), &[], &contract, &[]);
    let reference = Reference::of(&ready.runnable, run);
    let runner = ready.runnable.runner(Purpose::Feedback);
    let wrong = Targets::of(&exercise.tables, &exercise.declarations).wrong;

    let mut caught = Vec::new();
    for seed in 0..TABLES {
        let mut inputs = Inputs::new(&public, &literals, &|input| Ok(reference.checker.misfit(name, input)?), seed)?;
        let mut cases = Vec::new();
        for _ in 0..own.max_cases * MOST_MADE {
            let Some(input) = inputs.make(<[_]>::is_empty).filter(|_| cases.len() < own.max_cases) else { break };
            if let Some(made) = reference.case_for(function, &input, CallMode::Quick)?.ok().filter(|it| it.is_sound()) {
                inputs.learn(&input, &made.repair.call.outcome);
                cases.push(CallMode::Quick.limited(&made.case));
            }
        }
        caught.push(caught_by(&cases, &wrong, name, &runner)?);
    }
    let often = |target: &&str| {
        ((*target).to_owned(), caught.iter().filter(|it| it.contains(target)).count() as f64 / TABLES as f64)
    };
    let targets: Vec<_> = wrong.iter().map(often).collect();
    let share = targets.iter().map(|(_, share)| share).sum::<f64>() / targets.len().max(1) as f64;
    Ok(Some(Spray { cases: own.max_cases, share, targets }))
}

fn caught_by<'a>(cases: &[Case], targets: &[&'a str], function: &str, runner: &Runner) -> Result<BTreeSet<&'a str>> {
    let mut caught = BTreeSet::new();
    for case in cases {
        for target in targets {
            if !caught.contains(target)
                && !runner.assess(target, case, runner.calls(target, function, case)?)?.verdict.passed()
            {
                caught.insert(*target);
            }
        }
    }
    Ok(caught)
}
