//! Weaknesses of tables that no single variant shows.

use std::collections::BTreeSet;

use anyhow::Result;
use casebook_course::run::Run;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::{CaseRef, Scope};
use casebook_engine::outcome::Call;
use casebook_engine::report::failure;
use casebook_engine::runner::Runner;
use casebook_engine::table::Targets;
use casebook_engine::value::Value;

use crate::authoring::variants::{Tried, Variant};
use crate::hunting::spray::{self, Spray};

/// This many of the repair's own answers are tried as a function's one answer.
const MOST_CONSTANTS: usize = 20;
const MOST_FOR_SPRAYING: f64 = 1.0 / 3.0;

/// Lists every warning. `run` is of the exercise's own implementations, and went as declared.
pub(crate) fn all(run: &Run, runner: &Runner, tried: &[(Variant, Tried)]) -> Result<Vec<String>> {
    let exercise = run.exercise;
    let mut warnings = Vec::new();
    for function in &exercise.declarations.functions {
        warnings.extend(constant_answer(run, runner, function)?);
    }
    let mut useful: BTreeSet<_> = tried.iter().flat_map(|(_, tried)| &tried.catchers).map(|at| at.table).collect();
    for (_, catchers) in catchers_of_flawed(run) {
        if catchers.iter().all(|at| exercise.table(*at).hidden) {
            useful.extend(catchers.iter().map(|at| at.table));
        }
    }
    for (_, table) in
        exercise.tables.iter().enumerate().filter(|(index, table)| table.hidden && !useful.contains(index))
    {
        warnings.push(format!("the hidden table `{}` catches nothing that the public ones miss; add a near miss that only it catches, to show its worth", table.name));
    }
    let targets =
        exercise.own_table().map(|_| Targets::of(&exercise.tables, &exercise.declarations).wrong).unwrap_or_default();
    for name in targets.iter().filter(|name| exercise.mistake_sentence(name).is_none()) {
        warnings.push(format!(
            "the target `{name}` has no sentence in `mistakes`, so a student who misses it learns nothing"
        ));
    }
    for at in tried.iter().flat_map(|(_, tried)| &tried.undecided).collect::<BTreeSet<_>>() {
        warnings.push(format!("a check on {} gave no answer to what a variant returned", exercise.case_name(*at)));
    }
    Ok(warnings)
}

pub(crate) fn of_spray(spray: &Spray) -> Option<String> {
    if spray.share <= MOST_FOR_SPRAYING {
        return None;
    }
    let easy = spray.targets.iter().filter(|target| target.chance_with(spray.cases) > MOST_FOR_SPRAYING);
    let easy: Vec<_> = easy.map(|target| &*target.name).collect();
    // A student needs a case for each target.
    let fewer =
        (spray.targets.len()..spray.cases).rev().find(|it| spray::share_with(*it, &spray.targets) <= MOST_FOR_SPRAYING);
    let or_fewer = fewer.map(|cases| format!(", or lower `max_cases` to {cases}")).unwrap_or_default();
    Some(format!(
        "random cases earn more than a third of the students' table, mostly on {}; write targets that go wrong on rarer inputs{or_fewer}",
        easy.join(", ")
    ))
}

/// Lists each flawed implementation, with the cases that it failed.
pub(crate) fn catchers_of_flawed<'a>(run: &Run<'a>) -> Vec<(&'a str, Vec<CaseRef>)> {
    let failed_by = |name: &str| {
        let its = run.seen.iter().filter(|(slot, _)| run.exercise.implementation(*slot) == name);
        its.filter(|(_, seen)| !seen.verdict.passed()).map(|(slot, _)| slot.at).collect()
    };
    let right = Targets::of(&run.exercise.tables, &run.exercise.declarations).right;
    run.exercise
        .declarations
        .flawed()
        .filter(|name| !right.contains(name))
        .map(|name| (name, failed_by(name)))
        .collect()
}

fn constant_answer(run: &Run, runner: &Runner, function: &str) -> Result<Option<String>> {
    let exercise = run.exercise;
    let mut cases = exercise.cases(Scope::All);
    cases.retain(|at| exercise.table(*at).function == function);
    // A function without parameters is meant to be constant.
    if cases.iter().all(|at| exercise.case(*at).input == Value::Object(Vec::new())) {
        return Ok(None);
    }
    let repaired = run.seen.iter().filter(|(slot, _)| slot.implementation == exercise.repaired());
    let answers = repaired.filter(|(slot, _)| exercise.table(slot.at).function == function).take(MOST_CONSTANTS);
    'answers: for outcome in answers.map(|(_, seen)| &seen.call.outcome) {
        for at in &cases {
            let call = Call::from(outcome.clone());
            if !runner.assess(REPAIRED, exercise.case(*at), vec![call])?.verdict.passed() {
                continue 'answers;
            }
        }
        let answer = failure::what_happened(outcome, None);
        return Ok(Some(format!("one constant answer passes every table of `{function}`: {answer}")));
    }
    Ok(None)
}
