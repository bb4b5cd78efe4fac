//! Keeps the results of one run of a test binary. Each slot runs once, whether its own test or the transcript's asks
//! first.

use std::sync::OnceLock;

use casebook_engine::exercise::{Exercise, Scope, Slot, Verdicts};
use casebook_engine::judge::Verdict;
use casebook_engine::report::{self, failure, transcript};
use casebook_engine::runner::Runner;
use casebook_engine::table::Table;

use super::options::Options;

/// What is kept of an observation. The outcome itself may be large.
struct Kept {
    verdict: Option<Verdict>,
    failure: Option<String>,
    prints: Option<String>,
}

pub struct Session {
    pub exercise: Exercise,
    pub runner: Runner,
    pub options: Options,
    /// These are by implementation, then by table, and then by case.
    kept: Vec<Vec<Vec<OnceLock<Kept>>>>,
}

impl Session {
    pub fn new(exercise: Exercise, runner: Runner, options: Options) -> Self {
        let for_table = |table: &Table| table.cases.iter().map(|_| OnceLock::new()).collect();
        let for_implementation = |_| exercise.tables.iter().map(for_table).collect();
        let kept = exercise.declarations.implementations.iter().map(for_implementation).collect();
        Self { exercise, runner, options, kept }
    }

    fn kept(&self, slot: Slot) -> &OnceLock<Kept> {
        &self.kept[slot.implementation][slot.at.table][slot.at.case]
    }

    fn run(&self, slot: Slot) -> &Kept {
        self.kept(slot).get_or_init(|| match self.exercise.observe(&self.runner, slot) {
            Ok(observation) => Kept {
                failure: (!observation.verdict.as_declared())
                    .then(|| failure::message(&self.exercise, slot, &observation)),
                prints: Some(observation.call.prints)
                    .filter(|prints| !prints.is_empty() && self.options.shows_prints()),
                verdict: Some(observation.verdict),
            },
            Err(error) => {
                Kept { verdict: None, failure: Some(format!("this case was not run: {error}")), prints: None }
            }
        })
    }

    pub fn test_case(&self, slot: Slot) -> Result<(), String> {
        let kept = self.run(slot);
        if let Some(failure) = &kept.failure {
            return Err(self.for_reader(failure));
        }
        if let Some(prints) = &kept.prints {
            let marked: Vec<_> = prints.lines().map(|line| format!("| {}\n", report::visible::line(line))).collect();
            print!("\n{} printed:\n{}", self.exercise.test_name(slot), marked.concat());
        }
        Ok(())
    }

    pub fn test_transcript(&self) -> Result<(), String> {
        let undeclared = self.exercise.slots(Scope::All).into_iter().filter(|&slot| self.run(slot).failure.is_some());
        let undeclared: Vec<_> = undeclared.map(|slot| self.exercise.test_name(slot)).collect();
        match transcript::render(&self.exercise, &self.verdicts()).filter(|_| undeclared.is_empty()) {
            Some(text) => {
                transcript::compare_with_reference(&self.exercise.home, &text).map_err(|stale| self.for_reader(&stale))
            }
            None => Err(transcript::why_there_is_none(&undeclared)),
        }
    }

    pub fn has_run_all(&self) -> bool {
        self.exercise.usual_slots().iter().all(|&slot| self.kept(slot).get().is_some())
    }

    /// Runs the proposals on the student's cases.
    pub fn review(&self) -> Result<(), String> {
        for slot in self.exercise.review_slots() {
            let kept = self.run(slot);
            if kept.verdict.is_none() {
                return Err(kept.failure.clone().unwrap_or_default());
            }
        }
        Ok(())
    }

    /// Gives the verdicts of the slots that have run.
    pub fn verdicts(&self) -> Verdicts {
        let slots = self.exercise.slots(Scope::All);
        let mut verdicts = Verdicts::with_capacity(slots.len());
        verdicts.extend(slots.into_iter().filter_map(|slot| Some((slot, self.kept(slot).get()?.verdict.clone()?))));
        verdicts
    }

    fn for_reader(&self, message: &str) -> String {
        if self.options.is_read_by_a_tool() { report::plain(message) } else { message.to_owned() }
    }
}
