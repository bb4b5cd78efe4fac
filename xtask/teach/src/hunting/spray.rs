//! Measures what a student would earn with random cases, whose answers they copy from right code.

use anyhow::Result;
use casebook_course::build::Ready;
use casebook_course::run::Run;
use casebook_engine::runner::{Purpose, Runner};
use casebook_engine::table::{Case, Table, Targets};
use serde::Serialize;

use super::inputs::blind::Blind;
use super::reference::{CallMode, Reference};

/// This many random inputs show how often one catches each target.
const INPUTS: usize = 200;
/// A target that is caught this often is tried no further, since it may hang each time.
const ENOUGH_CATCHES: usize = 20;

#[derive(Serialize)]
pub(crate) struct Spray {
    pub(crate) cases: usize,
    /// So many random cases earn this share of the table's mark on average, from 0 to 1.
    pub(crate) share: f64,
    pub(crate) targets: Vec<Target>,
}

#[derive(Serialize)]
pub(crate) struct Target {
    pub(crate) name: String,
    /// This is the chance that one random case catches it.
    chance: f64,
}

impl Target {
    pub(crate) fn chance_with(&self, cases: usize) -> f64 {
        1.0 - (1.0 - self.chance).powf(cases as f64)
    }
}

pub(crate) fn share_with(cases: usize, targets: &[Target]) -> f64 {
    targets.iter().map(|target| target.chance_with(cases)).sum::<f64>() / targets.len().max(1) as f64
}

/// There is none without a table for students. The inputs are made only of what students get.
pub(crate) fn measure(ready: &Ready, run: &Run) -> Result<Option<Spray>> {
    let exercise = &ready.exercise;
    let Some((position, own)) = exercise.own_table() else { return Ok(None) };
    let name = &exercise.tables[position].function;
    let function = exercise.declarations.functions.iter().position(|it| it == name).unwrap_or_default();
    let is_public = |table: &&Table| !table.hidden && table.own.is_none() && table.function == *name;
    let public = exercise.tables.iter().filter(is_public).flat_map(|table| &table.cases);
    let public: Vec<_> = public.map(|case| &case.input).collect();
    if public.is_empty() {
        return Ok(None);
    }

    let reference = Reference::of(&ready.runnable, run);
    let mut blind = Blind::like(&public);
    let mut cases = Vec::new();
    for _ in 0..INPUTS {
        let input = blind.make(|input| Ok(reference.unfit(function, input)?.is_none()))?;
        let made = reference.case_for(function, &input, CallMode::Quick)?.ok();
        let made = made.filter(|it| it.is_sound() && !public.contains(&&input));
        cases.extend(made.map(|it| CallMode::Quick.limited(&it.case)));
    }
    let runner = ready.runnable.runner(Purpose::Search);
    let mut targets = Vec::new();
    for target in Targets::of(&exercise.tables, &exercise.declarations).wrong {
        targets.push(Target { name: target.to_owned(), chance: chance(&cases, target, name, &runner)? });
    }
    Ok(Some(Spray { cases: own.max_cases, share: share_with(own.max_cases, &targets), targets }))
}

fn chance(cases: &[Case], target: &str, function: &str, runner: &Runner) -> Result<f64> {
    let mut catches = 0;
    for (tried, case) in cases.iter().enumerate() {
        if catches == ENOUGH_CATCHES {
            return Ok(catches as f64 / tried as f64);
        }
        let seen = runner.assess(target, case, runner.calls(target, function, case)?)?;
        catches += usize::from(!seen.verdict.passed());
    }
    Ok(catches as f64 / cases.len().max(1) as f64)
}
