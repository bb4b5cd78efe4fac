//! Runs cases in workers, and hands what happened to the judge.

mod ordinary_test;
mod policy;
mod pool;
mod prints;
mod process;
mod program;
mod questions;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub use self::policy::Purpose;
use self::policy::{Policy, TIME_FOR_REPEATS};
use self::pool::Pool;
use self::process::Worker;
pub use self::questions::Coverage;
use crate::build::{Diagnostics, Launch, Program};
use crate::judge::{Checked, Verdict, judge};
use crate::outcome::{Call, Outcome};
use crate::protocol::Request;
use crate::shape::REPAIRED;
use crate::table::{Case, Expectation, Kind, Listing};

/// After this long in a used worker, a call starts over in a fresh one, so a hang costs its time limit once.
const PROBATION: Duration = Duration::from_millis(250);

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
    policy: Policy,
}

/// A call, and the worker that can make it.
struct Errand<'a> {
    launch: Launch,
    request: Request,
    function: &'a str,
    case: &'a Case,
}

impl Program {
    pub fn runner(&self, purpose: Purpose) -> Runner {
        Runner { program: self.clone(), pool: Pool::new(), policy: Policy { purpose, habits: self.habits } }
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
        let errand = match self.errand(implementation, function, case)? {
            Ok(errand) => errand,
            Err(rejected) => return self.assess(implementation, case, vec![rejected]),
        };
        let shares = self.policy.shares_between_cases(implementation, case);
        let mut worker = shares.then(|| self.pool.take(implementation)).flatten();
        let looks_again = worker.is_some() && self.policy.explains_failures();
        let mut seen = self.assess(implementation, case, self.repeat(&errand, &mut worker)?)?;
        if looks_again
            && !seen.verdict.as_declared()
            && seen.another_time.is_none()
            && seen.call.outcome != Outcome::Timeout
        {
            // If a fresh worker does otherwise, the reader needs to know that more than the diff.
            worker = None;
            let (fresh, _) = self.attempt(&errand, &mut worker)?;
            seen = self.assess(implementation, case, vec![seen.call, fresh])?;
        }
        self.pool.keep(implementation, worker.filter(|_| shares));
        Ok(seen)
    }

    /// Runs one case, and leaves the judging to another runner. No two of the calls have the same outcome.
    pub fn calls(&self, implementation: &str, function: &str, case: &Case) -> io::Result<Vec<Call>> {
        let errand = match self.errand(implementation, function, case)? {
            Ok(errand) => errand,
            Err(rejected) => return Ok(vec![rejected]),
        };
        let shares = self.policy.shares_between_cases(implementation, case);
        let mut worker = shares.then(|| self.pool.take(implementation)).flatten();
        let calls = self.repeat(&errand, &mut worker)?;
        self.pool.keep(implementation, worker.filter(|_| shares));
        Ok(calls)
    }

    /// There is none if the compiler rejects what the call needs, which is then its outcome.
    fn errand<'a>(
        &self,
        implementation: &str,
        function: &'a str,
        case: &'a Case,
    ) -> io::Result<Result<Errand<'a>, Call>> {
        Ok(match self.program.worker_for(implementation, (case.kind == Kind::Test).then_some(function))? {
            Ok((launch, name)) => {
                let (input, memory_mb) = (case.input.to_string(), case.limits.memory_mb);
                let request =
                    Request::Call { implementation: name.to_owned(), function: function.to_owned(), input, memory_mb };
                Ok(Errand { launch, request, function, case })
            }
            Err(errors) => Err(Call::from(Outcome::DoesNotCompile(errors))),
        })
    }

    fn repeat(&self, errand: &Errand, worker: &mut Option<Worker>) -> io::Result<Vec<Call>> {
        let (mut calls, mut spent) = (Vec::<Call>::new(), Duration::ZERO);
        for _ in 0..=self.policy.repeats(errand.case) {
            let (call, took) = self.attempt(errand, worker)?;
            spent += took;
            if calls.iter().all(|earlier| earlier.outcome != call.outcome) {
                calls.push(call);
            }
            worker.take_if(|_| !self.policy.shares_between_repeats(errand.case));
            if spent > TIME_FOR_REPEATS {
                break;
            }
        }
        Ok(calls)
    }

    /// One outcome that counts, and the time that it took. It leaves the worker that gave it, if that is still sound.
    fn attempt(&self, errand: &Errand, idle: &mut Option<Worker>) -> io::Result<(Call, Duration)> {
        let (Errand { launch, request, function, case }, mut is_last_try) = (errand, false);
        loop {
            let (is_fresh, mut start) = (idle.is_none(), Instant::now());
            let call = match case.kind {
                Kind::Program => program::call(&self.pool, launch, function, request, case)?,
                Kind::Test => ordinary_test::call(&self.pool, launch, request, case)?,
                Kind::Function => {
                    let mut worker = idle.take().map_or_else(|| self.pool.start_for(launch, request), Ok)?;
                    let timeout = if is_fresh { case.limits.timeout } else { case.limits.timeout.min(PROBATION) };
                    start = Instant::now();
                    let call = worker.ask(request, timeout)?;
                    *idle = worker.sound.then_some(worker);
                    call
                }
            };
            if is_last_try || !self.policy.doubts(&call.outcome, is_fresh) {
                return Ok((call, start.elapsed()));
            }
            is_last_try = is_fresh;
        }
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
        all.sort_by_key(|seen| seen.verdict.as_declared());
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
