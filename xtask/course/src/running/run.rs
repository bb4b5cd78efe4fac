//! Runs some of an exercise's tests, and sums up what came of them.
//!
//! A run never rewrites an expectation. Only a verb such as `bless` or `pin` does, so accepting a change is deliberate.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use casebook_engine::exercise::{Exercise, Scope, Slot, Verdicts};
use casebook_engine::report::notes::Notes;
use casebook_engine::report::{failure, transcript};
use casebook_engine::runner::{Observation, Purpose, Runner};

use crate::plumbing::exit::Exit;
use crate::plumbing::parallel;
use crate::running::build::Ready;

/// An observer says how a test came out. It is a runner, or a cache in front of one.
pub trait Observer: Sync {
    fn observe(&self, exercise: &Exercise, slot: Slot) -> Result<Observation>;
}

impl Observer for Runner {
    fn observe(&self, exercise: &Exercise, slot: Slot) -> Result<Observation> {
        Ok(exercise.observe(self, slot)?)
    }
}

/// This tells the loop what to do after an observation.
pub enum Next {
    GoOn,
    /// Leaves out the slots of the same table that come straight after.
    SkipTable,
    Stop,
}

/// Runs cases, for every verb. `follow` gets each observation as it is made, which with one job is in order.
pub fn each_slot(
    exercise: &Exercise,
    observer: &dyn Observer,
    slots: &[Slot],
    jobs: usize,
    follow: impl FnMut(Slot, Observation) -> Result<Next> + Send,
) -> Result<()> {
    // The number is the position of the next slot to run.
    let shared = Mutex::new((0, follow));
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let take = || {
        let (next, _) = &mut *lock();
        let slot = *slots.get(*next)?;
        *next += 1;
        Some(slot)
    };
    let work = || -> Result<()> {
        while let Some(slot) = take() {
            let seen = observer.observe(exercise, slot);
            let seen = seen.with_context(|| format!("{} was not run", exercise.test_name(slot)))?;
            let (next, follow) = &mut *lock();
            *next += match follow(slot, seen)? {
                Next::GoOn => 0,
                Next::SkipTable => slots[*next..].iter().take_while(|other| other.at.table == slot.at.table).count(),
                Next::Stop => slots.len() - *next,
            };
        }
        Ok(())
    };
    let threads = vec![(); jobs.min(slots.len())];
    let results = parallel::map(&threads, jobs, |()| {
        let result = work();
        if result.is_err() {
            // The other threads then find no slot left.
            let (next, _) = &mut *lock();
            *next = slots.len();
        }
        result
    });
    results.into_iter().collect()
}

pub struct Run<'a> {
    pub exercise: &'a Exercise,
    /// The observations are in the order in which they were asked for.
    pub seen: Vec<(Slot, Observation)>,
}

impl<'a> Run<'a> {
    pub fn of(exercise: &'a Exercise, runner: &Runner, slots: &[Slot]) -> Result<Self> {
        Self::followed(exercise, runner, slots, |_, _| {})
    }

    /// Tells `follower` of each observation as it is made.
    pub(crate) fn followed(
        exercise: &'a Exercise,
        runner: &Runner,
        slots: &[Slot],
        mut follower: impl FnMut(Slot, &Observation) + Send,
    ) -> Result<Self> {
        let mut seen = HashMap::new();
        each_slot(exercise, runner, slots, parallel::processors(), |slot, observation| {
            follower(slot, &observation);
            seen.insert(slot, observation);
            Ok(Next::GoOn)
        })?;
        Ok(Self { exercise, seen: slots.iter().filter_map(|slot| seen.remove_entry(slot)).collect() })
    }

    /// Runs every implementation on every case in `scope`, as a record needs.
    pub fn fresh(ready: &'a Ready, scope: Scope) -> Result<Self> {
        Self::of(&ready.exercise, &ready.runnable.runner(Purpose::Record), &ready.exercise.slots(scope))
    }

    /// Runs every implementation on every case, as quick feedback needs.
    pub fn quick(ready: &'a Ready) -> Result<Self> {
        Self::of(&ready.exercise, &ready.runnable.runner(Purpose::Feedback), &ready.exercise.slots(Scope::All))
    }

    pub fn verdicts(&self) -> Verdicts {
        self.seen.iter().map(|(slot, observation)| (*slot, observation.verdict.clone())).collect()
    }

    pub fn undeclared(&self) -> impl Iterator<Item = &(Slot, Observation)> {
        self.seen.iter().filter(|(_, observation)| !observation.verdict.as_declared())
    }

    /// A table or a check that is at fault means that the exercise could not be run.
    pub fn exit(&self) -> Exit {
        let is_undecided = self.undeclared().any(|(_, observation)| observation.verdict.is_undecided());
        if is_undecided { Exit::CouldNotRun } else { Exit::differs_if(self.undeclared().next().is_some()) }
    }

    /// Fails unless every outcome is as declared. The `consequence` is as in "nothing was graded".
    pub fn require_as_declared(&self, consequence: &str) -> Result<()> {
        let name = &self.exercise.home.name;
        let failures = self.failures();
        ensure!(self.exit() == Exit::Done, "{name} is not as declared, so {consequence}\n\n{}", failures.trim_end());
        Ok(())
    }

    /// Describes each outcome that is not as declared, as a failing test does.
    pub fn failures(&self) -> String {
        let messages = self.undeclared().map(|(slot, observation)| {
            let message = failure::message(self.exercise, *slot, observation);
            format!("---- {} ----\n{message}\n\n", self.exercise.test_name(*slot))
        });
        messages.collect()
    }

    /// Words what the workers noted of the repair's public cases that pass.
    pub fn notes(&self) -> String {
        let mut notes = Notes::default();
        for (slot, observation) in &self.seen {
            if slot.implementation == self.exercise.repaired() && !self.exercise.table(slot.at).hidden {
                notes.add(observation);
            }
        }
        notes.render()
    }

    /// Gives this run's verdicts and the proposals' on the student's cases, for the closing words of a student's run.
    pub(crate) fn verdicts_with_review(&self, runner: &Runner) -> Result<Verdicts> {
        let reviewed = Run::of(self.exercise, runner, &self.exercise.review_slots())?;
        Ok(self.verdicts().into_iter().chain(reviewed.verdicts()).collect())
    }

    pub fn transcript(&self) -> Option<String> {
        transcript::render(self.exercise, &self.verdicts())
    }
}
