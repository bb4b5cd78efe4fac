//! Turns an input into a case, by running the repair on it.

use std::time::Duration;

use anyhow::{Result, bail};
use casebook_course::run::Run;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::Exercise;
use casebook_engine::outcome::Outcome;
use casebook_engine::report::failure;
use casebook_engine::runner::{Coverage, Observation, Purpose, Runner};
use casebook_engine::table::Case;
use casebook_engine::value::Value;
use casebook_engine::workers::Runnable;

use super::contract::Contract;

/// A first look waits this long. An input on which the repair needs longer would slow every submission.
const PATIENCE: Duration = Duration::from_millis(250);

/// How far a call can be relied on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CallMode {
    /// The call runs in a worker that has served others, with a short time limit.
    Quick,
    /// The call runs in a fresh process, with the case's own limit.
    Confirming,
}

impl CallMode {
    pub(crate) fn purpose(self) -> Purpose {
        if self == Self::Quick { Purpose::Search } else { Purpose::Record }
    }

    pub(crate) fn limited(self, case: &Case) -> Case {
        let mut case = case.clone();
        if self == Self::Quick {
            case.limits.timeout = case.limits.timeout.min(PATIENCE);
        }
        case
    }
}

/// A case made from what the repair did.
#[derive(Clone)]
pub(crate) struct GeneratedCase {
    /// This is the function's position among the declarations.
    pub(crate) function: usize,
    pub case: Case,
    pub repair: Observation,
}

impl GeneratedCase {
    /// If this is false, the repair is at fault on this input, and nothing can be required of others.
    pub(crate) fn is_sound(&self) -> bool {
        self.repair.verdict.passed()
    }

    pub(crate) fn size(&self) -> usize {
        self.case.input.to_string().len()
    }
}

/// Why an input is no case.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unfit {
    Types,
    Assume,
}

pub(crate) struct Reference<'a> {
    pub exercise: &'a Exercise,
    /// This holds, for each function, its tables' cases, each with what the repair did.
    pub known: Vec<Vec<(&'a Case, &'a Outcome)>>,
    pub(crate) contracts: Vec<Contract>,
    /// Runs no implementation: it asks what fits, and runs `assume` and the checks.
    pub(crate) checker: Runner,
    shared: Runner,
    fresh: Runner,
}

impl<'a> Reference<'a> {
    /// `run` has the repair on all its cases.
    pub(crate) fn of(runnable: &Runnable, run: &'a Run) -> Self {
        let exercise = run.exercise;
        let known_of = |function: &String| {
            let own = run.seen.iter().filter(|(slot, _)| slot.implementation == exercise.repaired());
            let own = own.filter(|(slot, _)| exercise.table(slot.at).function == *function);
            own.map(|(slot, seen)| (exercise.case(slot.at), &seen.call.outcome)).collect::<Vec<_>>()
        };
        let known: Vec<_> = exercise.declarations.functions.iter().map(known_of).collect();
        Self {
            exercise,
            contracts: known.iter().map(|known| Contract::of(known)).collect(),
            known,
            checker: runnable.runner(Purpose::Search),
            shared: runnable.runner(Purpose::Glance),
            fresh: runnable.runner(Purpose::Record),
        }
    }

    pub(crate) fn name(&self, function: usize) -> &'a str {
        &self.exercise.declarations.functions[function]
    }

    pub(crate) fn unfit(&self, function: usize, input: &Value) -> Result<Option<Unfit>> {
        let name = self.name(function);
        if self.contracts[function].may_reach_outside(input) || self.checker.misfit(name, input)?.is_some() {
            return Ok(Some(Unfit::Types));
        }
        match self.exercise.coverage(&self.checker, name, input)? {
            Coverage::Covered => Ok(None),
            Coverage::Outside | Coverage::Unknown(Outcome::Misfit(_)) => Ok(Some(Unfit::Assume)),
            Coverage::Unknown(outcome) => bail!(
                "`assume {name}` has to answer for every input that fits the types, and here it does not\n{}{}",
                failure::input(input),
                failure::field("assume", &failure::what_happened(&outcome, None)).trim_end()
            ),
        }
    }

    /// An error is the author's to mend: an `assume` that gives no answer, or a repair that gives two.
    pub(crate) fn case_for(
        &self,
        function: usize,
        input: &Value,
        mode: CallMode,
    ) -> Result<Result<GeneratedCase, Unfit>> {
        let name = self.name(function);
        let contract = &self.contracts[function];
        if let Some(unfit) = self.unfit(function, input)? {
            return Ok(Err(unfit));
        }
        let mut case = contract.blank(input.clone());
        let runner = if mode == CallMode::Quick { &self.shared } else { &self.fresh };
        let mut calls = runner.calls(REPAIRED, name, &mode.limited(&case))?;
        if mode == CallMode::Confirming && calls[0].outcome != Outcome::Timeout {
            calls.extend(runner.calls(REPAIRED, name, &case)?);
        }
        case.expectation = contract.expectation(&calls[0].outcome);
        let repair = self.checker.assess(REPAIRED, &case, calls)?;
        let is_answer = |outcome: &Outcome| *outcome != Outcome::Timeout && contract.expectation(outcome).is_some();
        if let Some(other) =
            repair.another_time.as_ref().filter(|other| is_answer(other) && is_answer(&repair.call.outcome))
        {
            let once = failure::what_happened(other, None);
            let again = failure::what_happened(&repair.call.outcome, None);
            bail!(
                "the repair of `{name}` is not deterministic, so nothing can be compared with it\n{}{}{}\
                 If both are right, let the tables say so with `unordered`, `tolerance` or a check.",
                failure::input(input),
                failure::field("once", &once),
                failure::field("again", &again)
            );
        }
        Ok(Ok(GeneratedCase { function, case, repair }))
    }
}
