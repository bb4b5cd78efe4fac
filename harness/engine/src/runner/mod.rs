//! Runs cases in workers, and hands what happened to the judge.
//!
//! Exercise code never runs in the runner's process. There, an exit with status 0 would be a pass, and an endless loop
//! or a stack overflow would take the other results with it. In a worker, each is one case's outcome.

mod assess;
mod calls;
mod first_look;
mod ordinary_test;
mod pool;
mod prints;
mod process;
mod program;
mod questions;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use self::assess::Observation;
use self::calls::{CallPlan, Caller};
pub use self::calls::{MARK_CALLS, Purpose};
use self::pool::{Pool, WorkerUse};
pub use self::questions::Coverage;
use crate::declarations::REPAIRED;
use crate::diagnostics::Diagnostics;
use crate::outcome::{Call, Outcome};
use crate::protocol::Request;
use crate::rule::Rule;
use crate::table::{Case, Kind, Listing};
use crate::value::{Misfit, Value};
use crate::workers::Runnable;

/// An error from any method is the runner's own failure, and says nothing about the code.
pub struct Runner {
    runnable: Runnable,
    caller: Caller,
}

impl Runnable {
    pub fn runner(&self, purpose: Purpose) -> Runner {
        let caller = Caller { workers: self.workers.clone(), pool: Pool::new(MARK_CALLS), purpose };
        Runner { runnable: self.clone(), caller }
    }
}

impl Runner {
    /// Once `stop` is set, every request ends at once, with an error.
    pub fn stopped_by(mut self, stop: Arc<AtomicBool>) -> Self {
        self.caller.pool.stop = stop;
        self
    }

    /// Lists the tests of a file, as it compiles with `repaired`.
    pub(crate) fn tests_in(&self, file: &str) -> io::Result<Result<Listing, Diagnostics>> {
        match self.runnable.worker_for(REPAIRED, Kind::Test, file)? {
            Ok((launch, _)) => self.runnable.workers.list_tests(&launch).map(Ok),
            Err(errors) => Ok(Err(errors)),
        }
    }

    /// Finds a name in a rule's `input` that stands for nothing.
    pub(crate) fn unknown_name(&self, input: &Value) -> io::Result<Option<Misfit>> {
        self.runnable.workers.unknown_name(&Rule::read(input).map_err(io::Error::other)?)
    }

    /// Runs one case, and leaves the judging to another runner. No two of the calls have the same outcome.
    pub fn calls(&self, implementation: &str, function: &str, case: &Case) -> io::Result<Vec<Call>> {
        if case.kind == Kind::Rule {
            let rule = Rule::read(&case.input).map_err(io::Error::other)?;
            let is_apart = self.runnable.is_apart(implementation);
            return Ok(vec![self.runnable.workers.check_rule(implementation, is_apart, &rule)?]);
        }
        let (launch, name) = match self.runnable.worker_for(implementation, case.kind, function)? {
            Ok(built) => built,
            Err(errors) => return Ok(vec![Call::from(Outcome::DoesNotCompile(errors))]),
        };
        let _turn = self.runnable.workers.wait_for_the_ports()?;
        let memory_mb = case.limits.memory_mb;
        let request = Request::Call {
            implementation: name.to_owned(),
            function: function.to_owned(),
            input: case.input.to_string(),
            memory_mb,
        };
        let apart = self.runnable.is_apart(implementation).then(|| implementation.to_owned());
        let worker_use = WorkerUse::Calls { apart, memory_mb };
        self.caller.calls_for(&CallPlan {
            launch,
            request,
            function,
            case,
            is_the_repair: implementation == REPAIRED,
            pin: case.pin(implementation),
            worker_use,
        })
    }

    /// Ends the idle workers now, for an owner that will not be dropped.
    pub fn dismiss(&self) {
        self.caller.pool.dismiss();
    }
}
