//! Runs the tables on variants.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use casebook_course::run::{self, Next};
use casebook_engine::exercise::{CaseRef, Exercise, Scope, Slot};
use casebook_engine::outcome::Outcome;
use casebook_engine::report::failure;
use casebook_engine::runner::Runner;
use casebook_engine::table::Kind;
use casebook_engine::workers::Runnable;
use serde::Serialize;

/// A variant gets this many times what the repair took on a case, within the case's own limit.
const PATIENCE: u32 = 20;
const LEAST_TIMEOUT: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Fate {
    Caught,
    TimedOut,
    Crashed,
    DoesNotCompile,
    Survived,
    Excused,
}

/// What the tables made of one variant.
#[derive(Clone)]
pub(crate) struct Tried {
    pub(crate) fate: Fate,
    /// This holds the first public case that it fails, or else the first of each hidden table.
    pub(crate) catchers: Vec<CaseRef>,
    /// The checks of these cases gave no answer, so they caught nothing.
    pub(crate) undecided: Vec<CaseRef>,
    /// A survivor comes with a runnable that holds it, and its name there.
    pub(crate) survivor: Option<(Runnable, String)>,
}

impl Tried {
    pub(crate) fn unrun(fate: Fate) -> Self {
        Self { fate, catchers: Vec::new(), undecided: Vec::new(), survivor: None }
    }
}

pub(crate) struct Trial {
    /// This copy has the time that a variant gets on each case, and declares the variants tried so far.
    exercise: Exercise,
    runner: Runner,
}

impl Trial {
    /// Runs the unchanged repair first: if it failed in this build, every variant would seem caught.
    pub(crate) fn prepare(original: &Exercise, runner: Runner) -> Result<Self> {
        let mut exercise = original.clone();
        let mut start = Instant::now();
        run::each_slot(original, &runner, &original.slots_of(original.repaired(), Scope::All), 1, |slot, seen| {
            let account = || failure::account(original, slot, &seen);
            ensure!(seen.verdict.passed(), "the repair fails in the audit's own build\n{}", account());
            let took = std::mem::replace(&mut start, Instant::now()).elapsed();
            let limits = &mut exercise.tables[slot.at.table].cases[slot.at.case].limits;
            limits.timeout = limits.timeout.min(LEAST_TIMEOUT.max(took * PATIENCE));
            Ok(Next::GoOn)
        })?;
        Ok(Self { exercise, runner })
    }

    pub(crate) fn run(&mut self, module: &str) -> Result<Tried> {
        let Self { exercise, runner } = self;
        let mut slots = exercise.slots_of(exercise.declarations.implementations.len(), Scope::All);
        // A variant is to be caught by what it does, and not by its layout or a lint.
        slots.retain(|slot| exercise.case(slot.at).kind != Kind::Rule);
        exercise.declarations.implementations.push(module.to_owned());
        let mut tried = Tried::unrun(Fate::Survived);
        run::each_slot(exercise, runner, &slots, 1, |Slot { at, .. }, seen| {
            if seen.verdict.is_undecided() {
                tried.undecided.push(at);
            }
            if seen.verdict.is_undecided() || seen.verdict.passed() {
                return Ok(Next::GoOn);
            }
            if tried.catchers.is_empty() {
                tried.fate = match seen.call.outcome {
                    Outcome::Timeout => Fate::TimedOut,
                    Outcome::Crash(_) => Fate::Crashed,
                    Outcome::DoesNotCompile(_) => Fate::DoesNotCompile,
                    _ => Fate::Caught,
                };
            }
            if tried.fate == Fate::DoesNotCompile {
                return Ok(Next::Stop);
            }
            tried.catchers.push(at);
            Ok(if exercise.table(at).hidden { Next::SkipTable } else { Next::Stop })
        })?;
        Ok(tried)
    }
}
