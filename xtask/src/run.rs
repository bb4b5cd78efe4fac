//! Some of an exercise's tests, run, and what came of them.

use anyhow::{Context, Result, ensure};
use casebook::exercise::{Exercise, Scope, Slot, Verdicts};
use casebook::judge::Standing;
use casebook::report::{failure, transcript};
use casebook::runner::{Observation, Reuse, Runner};

use crate::build::Ready;
use crate::exit::Exit;
use crate::parallel;

pub type Follower<'a> = dyn Fn(Slot, &Observation) + Sync + 'a;

pub struct Run<'a> {
    pub exercise: &'a Exercise,
    pub seen: Vec<(Slot, Observation)>,
}

impl<'a> Run<'a> {
    pub fn of(exercise: &'a Exercise, runner: &Runner, slots: &[Slot]) -> Result<Self> {
        Self::followed(exercise, runner, slots, &|_, _| {})
    }

    /// Tells `follower` of each observation as it is made.
    pub fn followed(exercise: &'a Exercise, runner: &Runner, slots: &[Slot], follower: &Follower) -> Result<Self> {
        let seen = parallel::map(slots, parallel::processors(), |&slot| {
            let observation = exercise.observe(runner, slot).inspect(|observation| follower(slot, observation));
            Ok((slot, observation.with_context(|| format!("{} was not run", exercise.test_name(slot)))?))
        });
        Ok(Self { exercise, seen: seen.into_iter().collect::<Result<_>>()? })
    }

    /// Every implementation on every case in `scope`, each in a fresh process.
    pub fn fresh(ready: &'a Ready, scope: Scope) -> Result<Self> {
        Self::of(&ready.exercise, &ready.runner(Reuse::ForChecks), &ready.exercise.slots(scope))
    }

    pub fn verdicts(&self) -> Verdicts {
        self.seen.iter().map(|(slot, observation)| (*slot, observation.verdict.clone())).collect()
    }

    pub fn undeclared(&self) -> impl Iterator<Item = &(Slot, Observation)> {
        self.seen.iter().filter(|(_, observation)| !observation.verdict.as_declared())
    }

    /// A table or a check that is at fault means that the exercise could not be run.
    pub fn exit(&self) -> Exit {
        let exits = self.undeclared().map(|(_, observation)| match observation.verdict.standing {
            Standing::Undecided => Exit::CouldNotRun,
            _ => Exit::Differs,
        });
        exits.max().unwrap_or(Exit::Done)
    }

    /// For a verb that builds on the exercise. The `consequence` is as in "nothing was graded".
    pub fn require_as_declared(&self, consequence: &str) -> Result<()> {
        let (name, failures) = (&self.exercise.home.name, self.failures());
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

    pub fn transcript(&self) -> Option<String> {
        transcript::render(self.exercise, &self.verdicts())
    }
}
