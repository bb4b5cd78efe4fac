//! Runs a student's cases on the right implementations, and then on the targets.

use std::mem::discriminant;

use anyhow::{Result, bail, ensure};
use casebook_course::json::Json;
use casebook_course::run::{self, Next};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::{CaseRef, Exercise, Scope, Slot};
use casebook_engine::outcome::{Crash, Outcome};
use casebook_engine::report::failure::{self, field};
use casebook_engine::report::{self, diff, visible};
use casebook_engine::runner::{Coverage, Observation, Runner};
use casebook_engine::table::{Case, Expectation, HandedIn, InvalidCase, Pin, Targets};
use casebook_engine::value::Value;
use serde::{Deserialize, Serialize};

/// One of a student's cases, and what came of it.
#[derive(Default, Serialize, Deserialize)]
pub struct TriedCase {
    pub id: String,
    /// There is none for a case that could not be read.
    pub input: Option<Json>,
    pub invalid: Option<Invalid>,
    pub catches: Vec<String>,
    /// A case is left unrun if the mark was 0 already and the cases before it had hung.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unrun: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Invalid {
    pub reason: String,
    /// This has the input and the answers, as a failure shows them.
    pub(crate) detail: String,
    /// The student expects this, where the worked repair does something else.
    pub(crate) expects: Option<String>,
    /// This flawed implementation does just what the student expects.
    pub(crate) like: Option<String>,
}

struct Trial<'a> {
    /// The student's table stands in for the author's here.
    exercise: Exercise,
    runner: &'a Runner,
    /// These implementations have hung, each time at the cost of a whole limit.
    hung: Vec<String>,
}

pub(crate) fn all(original: &Exercise, runner: &Runner, targets: &Targets, handed: HandedIn) -> Result<Vec<TriedCase>> {
    let slipped = |InvalidCase { id, error }: InvalidCase| {
        let invalid = Invalid {
            reason: error.problem,
            detail: field("help", &visible::line(&error.remedy)),
            ..Invalid::default()
        };
        TriedCase { id, invalid: Some(invalid), ..TriedCase::default() }
    };
    let mut cases: Vec<_> = handed.invalid_cases.into_iter().map(slipped).collect();
    let mut trial = Trial { exercise: original.with_own_table(handed.table), runner, hung: Vec::new() };
    let own: Vec<_> = original.own_table().into_iter().flat_map(|(table, _)| trial.exercise.cases_of(table)).collect();
    for at in own {
        let Case { id, input, .. } = trial.exercise.case(at).clone();
        let mut tried = TriedCase { id, input: Some(Json(input.clone())), ..TriedCase::default() };
        let is_lost = cases.iter().filter(|case| case.invalid.is_some()).count() >= targets.wrong.len();
        tried.is_unrun = is_lost && !trial.hung.is_empty();
        if !tried.is_unrun {
            tried.invalid = trial.invalidity(at, targets)?;
            if let Some(invalid) = &mut tried.invalid {
                invalid.detail = report::plain(&(failure::input(&input) + &invalid.detail));
            }
        }
        // A target meets every public case, so on such an input it can only differ in what the contract leaves open.
        if !tried.is_unrun
            && tried.invalid.is_none()
            && !is_public(original, &trial.exercise.table(at).function, &input)
        {
            let is_caught = |name: &str| cases.iter().any(|case| case.catches.iter().any(|it| it == name));
            let wanted: Vec<_> =
                targets.wrong.iter().copied().filter(|it| !(trial.has_hung(it) && is_caught(it))).collect();
            let failed = trial.run(at, &wanted, |_| Next::GoOn)?.into_iter().filter(|(_, seen)| !seen.verdict.passed());
            let case = trial.exercise.case(at);
            let failed = failed.filter(|(name, seen)| {
                !differs_in_wording(case, &seen.call.outcome) || is_wrong_in_wording(original, name)
            });
            tried.catches = failed.map(|(name, _)| name).collect();
        }
        cases.push(tried);
    }
    Ok(cases)
}

fn is_public(exercise: &Exercise, function: &str, input: &Value) -> bool {
    let mut public = exercise.cases(Scope::Public).into_iter().filter(|at| exercise.table(*at).function == function);
    public.any(|at| exercise.case(at).input.without_nulls() == input.without_nulls())
}

fn differs_in_wording(case: &Case, outcome: &Outcome) -> bool {
    matches!(
        (&case.expectation, outcome),
        (Some(Expectation::Error(_)), Outcome::Error(_)) | (Some(Expectation::Panics(_)), Outcome::Panics { .. })
    )
}

/// Says whether the author's own cases hold a message against this target.
fn is_wrong_in_wording(exercise: &Exercise, target: &str) -> bool {
    exercise.tables.iter().flat_map(|table| &table.cases).any(|case| match (&case.expectation, case.pin(target)) {
        (Some(expected), Some(Pin::Finishes(pinned))) => {
            expected.returned().is_none() && discriminant(expected) == discriminant(pinned)
        }
        _ => false,
    })
}

impl Trial<'_> {
    fn has_hung(&self, name: &str) -> bool {
        self.hung.iter().any(|it| it == name)
    }

    fn invalidity(&mut self, at: CaseRef, targets: &Targets) -> Result<Option<Invalid>> {
        let function = &self.exercise.table(at).function;
        let case = self.exercise.case(at).clone();
        let because =
            |reason: &str, detail: String| Invalid { reason: reason.to_owned(), detail, ..Invalid::default() };
        if let Some(misfit) = self.runner.misfit(function, &case.input)? {
            let cause = field("problem", &visible::window(&visible::line(&misfit.to_string()), 0, 300));
            return Ok(Some(because("its input does not fit the function's parameters", cause)));
        }
        match self.exercise.coverage(self.runner, function, &case.input)? {
            Coverage::Covered => {}
            Coverage::Outside | Coverage::Unknown(Outcome::Misfit(_)) => {
                return Ok(Some(because("its input is outside the contract", String::new())));
            }
            Coverage::Unknown(outcome) => {
                bail!("on the case `{}`, `assume` gave {}", case.id, failure::what_happened(&outcome, None))
            }
        }
        let last =
            self.run(at, &targets.right, |seen| if seen.verdict.passed() { Next::GoOn } else { Next::Stop })?.pop();
        let Some((name, seen)) = last.filter(|(_, seen)| !seen.verdict.passed()) else { return Ok(None) };
        // A panic's words and place would show the repair's code.
        let invalid = match (&seen.call.outcome, &case.expectation) {
            _ if name != REPAIRED => {
                because("right code can fail it, so it asks for more than the contract does", String::new())
            }
            (Outcome::Returns(_) | Outcome::Error(_), Some(expectation)) => {
                let others: Vec<_> =
                    self.exercise.declarations.flawed().filter(|it| !self.has_hung(it)).map(str::to_owned).collect();
                let others: Vec<_> = others.iter().map(String::as_str).collect();
                let last =
                    self.run(at, &others, |seen| if seen.verdict.passed() { Next::Stop } else { Next::GoOn })?.pop();
                Invalid {
                    expects: Some(report::plain(&failure::what_is_expected(expectation))),
                    like: last.filter(|(_, seen)| seen.verdict.passed()).map(|(name, _)| name),
                    ..because("the worked repair gives another answer", answers(&case, expectation, &seen))
                }
            }
            (Outcome::Error(_), None) => {
                because("the worked repair gives an error, and the case does not say so", String::new())
            }
            (Outcome::Timeout, _) => because("the worked repair does not finish on this input", String::new()),
            _ => because("the worked repair gives no answer that the case accepts", String::new()),
        };
        Ok(Some(invalid))
    }

    /// Runs the case on each of `names` in turn, for as long as `next` says.
    fn run(
        &mut self,
        at: CaseRef,
        names: &[&str],
        next: fn(&Observation) -> Next,
    ) -> Result<Vec<(String, Observation)>> {
        let exercise = &self.exercise;
        let mut all = Vec::new();
        let slots: Vec<_> = names
            .iter()
            .filter_map(|name| Some(Slot { implementation: exercise.declarations.position(name)?, at }))
            .collect();
        run::each_slot(exercise, self.runner, &slots, 1, |slot, seen| {
            let is_sure = !seen.verdict.is_undecided() && seen.call.outcome != Outcome::Crash(Crash::Terminated);
            ensure!(is_sure, "{}", failure::account(exercise, slot, &seen));
            let next = next(&seen);
            all.push((exercise.implementation(slot).to_owned(), seen));
            Ok(next)
        })?;
        self.hung
            .extend(all.iter().filter(|(_, seen)| seen.call.outcome == Outcome::Timeout).map(|(name, _)| name.clone()));
        Ok(all)
    }
}

fn answers(case: &Case, expectation: &Expectation, repair: &Observation) -> String {
    match (expectation, &repair.call.outcome) {
        (Expectation::Returns(yours), Outcome::Returns(right)) if !case.rules.equal(yours, right) => {
            field("answer", &diff::values(["yours", "the repair's"], yours, right, &case.rules))
        }
        (_, outcome) => {
            field("yours", &failure::what_is_expected(expectation))
                + &field("repair", &failure::what_happened(outcome, None))
        }
    }
}
