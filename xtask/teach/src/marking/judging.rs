//! Judges a submission on every case, from the cache where that has the outcome.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use casebook_course::build::Ready;
use casebook_course::run::{self, Next, Observer};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::{CaseRef, Exercise, Scope, Slot};
use casebook_engine::report::failure;
use casebook_engine::runner::{Observation, Purpose, Runner};

use super::assessment::Assessment;
use super::assessor::Assessor;
use super::cache::{self, Observed};
use super::{Scoring, execute};

pub(crate) struct Judging {
    /// Runs checks in the instructor's own build.
    checker: Runner,
    call_keys: HashMap<CaseRef, String>,
    scoring: Scoring,
}

impl Judging {
    pub(crate) fn new(Ready { exercise, runnable }: &Ready, scoring: Scoring) -> Self {
        let with_key = |at| (at, cache::call_key(&exercise.table(at).function, exercise.case(at)));
        let call_keys = exercise.cases(Scope::All).into_iter().map(with_key).collect();
        Self { checker: runnable.runner(Purpose::Mark), call_keys, scoring }
    }

    pub(crate) fn has_every_outcome(&self, observed: &Observed) -> bool {
        self.call_keys.values().all(|key| observed.get(key).is_some())
    }

    /// Calls `submission` only where `observed` lacks the outcome, and adds what it sees.
    pub(crate) fn assess(
        &self,
        exercise: &Exercise,
        submission: Option<Runner>,
        observed: &mut Observed,
    ) -> Result<Assessment> {
        if let Some(errors) = &observed.compiler_errors {
            return Ok(Assessment::compile_error(errors, &exercise.home));
        }
        let warnings = observed.warnings.clone();
        let mut assessor = Assessor::new(exercise, self.scoring);
        let observer = CachingObserver { judging: self, submission, observed: Mutex::new(observed) };
        // Cases run one at a time, and the public ones first, so no output that a student sees can carry a hidden
        // input.
        run::each_slot(exercise, &observer, &exercise.slots_of(exercise.repaired(), Scope::All), 1, |slot, seen| {
            ensure!(!seen.verdict.is_undecided(), "{}", failure::account(exercise, slot, &seen));
            assessor.add(slot.at, &seen);
            Ok(Next::GoOn)
        })?;
        Ok(Assessment { warnings, ..assessor.finish() })
    }
}

struct CachingObserver<'a> {
    judging: &'a Judging,
    submission: Option<Runner>,
    observed: Mutex<&'a mut Observed>,
}

impl Observer for CachingObserver<'_> {
    fn observe(&self, exercise: &Exercise, Slot { at, .. }: Slot) -> Result<Observation> {
        let key = &self.judging.call_keys[&at];
        let case = exercise.case(at);
        let mut observed = self.observed.lock().unwrap_or_else(PoisonError::into_inner);
        let calls = match observed.get(key) {
            Some(calls) => calls,
            None => {
                let submission = self.submission.as_ref().context("an outcome is lost")?;
                let calls = execute::calls(submission, REPAIRED, &exercise.table(at).function, case)?;
                observed.keep(key.clone(), &calls);
                calls
            }
        };
        Ok(self.judging.checker.assess(REPAIRED, case, calls)?)
    }
}
