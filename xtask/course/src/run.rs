//! Some of an exercise's tests, run, and what came of them.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use casebook_engine::exercise::{Exercise, Scope, Slot, Verdicts};
use casebook_engine::report::{failure, transcript};
use casebook_engine::runner::{Observation, Purpose, Runner};

use crate::build::Ready;
use crate::exit::Exit;
use crate::parallel;

/// Whatever can say how a test came out: a runner, or one with a memory.
pub trait Observer: Sync {
    fn look(&self, exercise: &Exercise, slot: Slot) -> Result<Observation>;
}

impl Observer for Runner {
    fn look(&self, exercise: &Exercise, slot: Slot) -> Result<Observation> {
        Ok(exercise.observe(self, slot)?)
    }
}

/// What the loop does after an observation.
pub enum Next {
    GoOn,
    /// Leaves out the slots of the same table that come straight after.
    SkipTable,
    Stop,
}

/// The one loop that runs cases. `follow` gets each observation as it is made, which with one job is in order.
pub fn each(
    exercise: &Exercise,
    observer: &dyn Observer,
    slots: &[Slot],
    jobs: usize,
    follow: impl FnMut(Slot, Observation) -> Result<Next> + Send,
) -> Result<()> {
    // The position of the next slot to run.
    let shared = Mutex::new((0, follow));
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let take = || {
        let (next, _) = &mut *lock();
        slots.get(*next).inspect(|_| *next += 1).copied()
    };
    let work = || -> Result<()> {
        while let Some(slot) = take() {
            let seen = observer.look(exercise, slot);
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
    let workers = vec![(); jobs.min(slots.len())];
    parallel::map(&workers, jobs, |()| work().inspect_err(|_| lock().0 = slots.len())).into_iter().collect()
}

pub struct Run<'a> {
    pub exercise: &'a Exercise,
    /// In the order in which they were asked for.
    pub seen: Vec<(Slot, Observation)>,
}

impl<'a> Run<'a> {
    pub fn of(exercise: &'a Exercise, runner: &Runner, slots: &[Slot]) -> Result<Self> {
        Self::followed(exercise, runner, slots, |_, _| {})
    }

    /// Tells `follower` of each observation as it is made.
    pub fn followed(
        exercise: &'a Exercise,
        runner: &Runner,
        slots: &[Slot],
        mut follower: impl FnMut(Slot, &Observation) + Send,
    ) -> Result<Self> {
        let mut seen = HashMap::new();
        each(exercise, runner, slots, parallel::processors(), |slot, observation| {
            follower(slot, &observation);
            seen.insert(slot, observation);
            Ok(Next::GoOn)
        })?;
        Ok(Self { exercise, seen: slots.iter().filter_map(|slot| seen.remove_entry(slot)).collect() })
    }

    /// Every implementation on every case in `scope`, each from a fresh process.
    pub fn fresh(ready: &'a Ready, scope: Scope) -> Result<Self> {
        Self::of(&ready.exercise, &ready.runnable.runner(Purpose::Record), &ready.exercise.slots(scope))
    }

    /// Every implementation on every case, in workers that they may share.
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

    /// For a verb that builds on the exercise. The `consequence` is as in "nothing was graded".
    pub fn require_as_declared(&self, consequence: &str) -> Result<()> {
        let name = &self.exercise.home.name;
        let failures = self.failures();
        ensure!(self.exit() == Exit::Done, "{name} is not as declared, so {consequence}\n\n{}", failures.trim_end());
        Ok(())
    }

    /// Each outcome that is not as declared, as `cargo test` shows it.
    pub fn failures(&self) -> String {
        let messages = self.undeclared().map(|(slot, observation)| {
            let message = failure::message(self.exercise, *slot, observation);
            format!("---- {} ----\n{message}\n\n", self.exercise.test_name(*slot))
        });
        messages.collect()
    }

    /// With those of the proposals on the student's cases, for the closing words of a student's run.
    pub fn verdicts_with_review(&self, runner: &Runner) -> Result<Verdicts> {
        let reviewed = Run::of(self.exercise, runner, &self.exercise.review_slots())?;
        Ok(self.verdicts().into_iter().chain(reviewed.verdicts()).collect())
    }

    pub fn transcript(&self) -> Option<String> {
        transcript::render(self.exercise, &self.verdicts())
    }
}
