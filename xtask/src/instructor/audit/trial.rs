//! Runs the tables on variants.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use casebook::exercise::{CaseRef, Exercise, Scope};
use casebook::outcome::Outcome;
use casebook::report::failure;
use casebook::runner::Runner;
use casebook::shape::REPAIRED;
use casebook::table::Case;
use serde::Serialize;

/// A variant gets this many times what the repair took on a case, within the case's own limit.
const PATIENCE: u32 = 20;
const LEAST_TIMEOUT: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Caught,
    TimedOut,
    Crashed,
    DoesNotCompile,
    Survived,
    Excused,
}

/// What the tables made of one variant.
#[derive(Clone)]
pub struct Tried {
    pub fate: Fate,
    /// The first public case that it fails, or else the first of each hidden table.
    pub catchers: Vec<CaseRef>,
    /// Cases whose check gave no answer, and which so caught nothing.
    pub undecided: Vec<CaseRef>,
}

impl Tried {
    pub fn unrun(fate: Fate) -> Self {
        Self { fate, catchers: Vec::new(), undecided: Vec::new() }
    }
}

pub struct Trial<'a> {
    exercise: &'a Exercise,
    runner: Runner,
    /// Public ones first, each with the time that a variant gets.
    cases: Vec<(CaseRef, Case)>,
}

impl<'a> Trial<'a> {
    /// Runs the unchanged repair first: if it failed in this build, every variant would seem caught.
    pub fn prepare(exercise: &'a Exercise, runner: Runner) -> Result<Self> {
        let mut cases = Vec::new();
        for slot in exercise.slots_of(exercise.repaired(), Scope::All) {
            let start = Instant::now();
            let observation = runner.observe(REPAIRED, &exercise.table(slot.at).function, exercise.case(slot.at))?;
            let account = || failure::account(exercise, slot, &observation);
            ensure!(observation.verdict.passed(), "the repair fails in the audit's own build\n{}", account());
            let mut case = exercise.case(slot.at).clone();
            case.limits.timeout = case.limits.timeout.min(LEAST_TIMEOUT.max(start.elapsed() * PATIENCE));
            cases.push((slot.at, case));
        }
        Ok(Self { exercise, runner, cases })
    }

    pub fn run(&self, module: &str) -> Result<Tried> {
        let mut tried = Tried::unrun(Fate::Survived);
        for (at, case) in &self.cases {
            let table = self.exercise.table(*at);
            if tried.catchers.last().is_some_and(|catcher| catcher.table == at.table) {
                continue;
            }
            let observation = self.runner.observe(module, &table.function, case)?;
            if observation.verdict.is_undecided() {
                tried.undecided.push(*at);
            } else if !observation.verdict.passed() {
                if tried.catchers.is_empty() {
                    tried.fate = match observation.call.outcome {
                        Outcome::Timeout => Fate::TimedOut,
                        Outcome::Crash(_) => Fate::Crashed,
                        _ => Fate::Caught,
                    };
                }
                tried.catchers.push(*at);
                if !table.hidden {
                    break;
                }
            }
        }
        Ok(tried)
    }
}
