//! Runs cases in workers, and hands what happened to the judge.

mod calls;
mod ordinary_test;
mod pool;
mod prints;
mod process;
mod program;
mod questions;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use self::calls::Errand;
pub use self::calls::{MARK_CALLS, Purpose};
use self::pool::{Pool, Use};
pub use self::questions::Coverage;
use crate::build::{Diagnostics, Program};
use crate::judge::{Checked, Verdict, judge};
use crate::outcome::{Call, Outcome};
use crate::protocol::Request;
use crate::shape::REPAIRED;
use crate::table::{Case, Expectation, Kind, Listing};

/// One call, and what was made of it.
#[derive(Clone, Debug)]
pub struct Observation {
    pub call: Call,
    pub checked: Checked,
    pub verdict: Verdict,
    /// What the very same call gave another time, if this one is not as declared and that was different.
    pub another_time: Option<Outcome>,
}

/// An error from any method is the runner's own failure, and says nothing about the code.
pub struct Runner {
    program: Program,
    pool: Pool,
    purpose: Purpose,
}

impl Program {
    pub fn runner(&self, purpose: Purpose) -> Runner {
        Runner { program: self.clone(), pool: Pool::new(), purpose }
    }
}

impl Runner {
    /// Once `stop` is set, every request ends at once, with an error.
    pub fn stopped_by(mut self, stop: Arc<AtomicBool>) -> Self {
        self.pool.stop = stop;
        self
    }

    /// The tests of a file, as it compiles with `repaired`.
    pub(crate) fn tests_in(&self, file: &str) -> io::Result<Result<Listing, Diagnostics>> {
        match self.program.worker_for(REPAIRED, Some(file))? {
            Ok((launch, _)) => ordinary_test::list(&launch).map(Ok),
            Err(errors) => Ok(Err(errors)),
        }
    }

    /// Runs one case and judges it.
    pub fn observe(&self, implementation: &str, function: &str, case: &Case) -> io::Result<Observation> {
        self.assess(implementation, case, self.calls(implementation, function, case)?)
    }

    /// Runs one case, and leaves the judging to another runner. No two of the calls have the same outcome.
    pub fn calls(&self, implementation: &str, function: &str, case: &Case) -> io::Result<Vec<Call>> {
        let tests = (case.kind == Kind::Test).then_some(function);
        let (launch, name) = match self.program.worker_for(implementation, tests)? {
            Ok(built) => built,
            Err(errors) => return Ok(vec![Call::from(Outcome::DoesNotCompile(errors))]),
        };
        let memory_mb = case.limits.memory_mb;
        let request = Request::Call {
            implementation: name.to_owned(),
            function: function.to_owned(),
            input: case.input.to_string(),
            memory_mb,
        };
        let apart = self.program.is_apart(implementation).then(|| implementation.to_owned());
        let worker_use = Use::Calls { apart, memory_mb };
        self.calls_for(&Errand { launch, request, function, case, pin: case.pin(implementation), worker_use })
    }

    /// Runs the case's checks on what one or more calls gave, and judges them. One that is not as declared decides.
    pub fn assess(&self, implementation: &str, case: &Case, calls: Vec<Call>) -> io::Result<Observation> {
        let mut all = Vec::new();
        for mut call in calls {
            let checked = match &call.outcome {
                Outcome::Returns(output) => self.check(case, output)?,
                _ => Checked::Problems(Vec::new()),
            };
            // Only now, since a check sees all of it.
            if let (Kind::Program, Outcome::Returns(output)) = (case.kind, &mut call.outcome) {
                *output = crate::program::narrowed(output, case.expectation.as_ref().and_then(Expectation::returned));
            }
            let verdict = judge(case, implementation, &call.outcome, &checked);
            all.push(Observation { call, checked, verdict, another_time: None });
        }
        // A failure with nothing in its way is the code's own, whatever happened to the other calls.
        all.sort_by_key(|seen| (seen.verdict.as_declared(), seen.call.obstacle.is_some()));
        let mut all = all.into_iter();
        let mut first = all.next().ok_or_else(|| io::Error::other("no call was made"))?;
        if !first.verdict.as_declared() {
            let differs = |other: &Observation| {
                other.verdict.as_declared() || !other.call.outcome.is_like(&first.call.outcome, &case.rules)
            };
            first.another_time = all.rfind(differs).map(|other| other.call.outcome);
        }
        Ok(first)
    }

    /// Ends the idle workers now, for an owner that will not be dropped.
    pub(crate) fn dismiss(&self) {
        self.pool.dismiss();
    }
}
