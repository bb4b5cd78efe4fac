//! Asks a worker what needs no implementation: its declarations, whether an input fits, an `assume`, and the checks.

use std::io;
use std::time::Duration;

use super::Runner;
use super::calls::USED_WORKER_TIMEOUT;
use super::pool::WorkerUse;
use crate::declarations::Declarations;
use crate::judge::Checked;
use crate::outcome::Outcome;
use crate::protocol::{ASSUME, Request};
use crate::table::{Case, Limits};
use crate::value::{self, Misfit, UnknownKeys, Value};

/// A tight limit on a case is meant for the implementation, not for its check.
const LEAST_CHECK_TIMEOUT: Duration = Duration::from_secs(2);

/// What a function's `assume` says of an input.
pub enum Coverage {
    Covered,
    Outside,
    /// The `assume` did this in place of answering.
    Unknown(Outcome),
}

impl Runner {
    pub fn declarations(&self) -> io::Result<Declarations> {
        match self.ask_without_implementation(&Request::Describe, Limits::default().timeout)? {
            Outcome::Returns(declarations) => {
                value::from_value(&declarations, UnknownKeys::Ignore).map_err(io::Error::other)
            }
            other => Err(io::Error::other(format!("the worker did not describe itself: {}", other.to_value()))),
        }
    }

    /// Says why `input` does not fit `function`, if it does not.
    pub fn misfit(&self, function: &str, input: &Value) -> io::Result<Option<Misfit>> {
        let request = Request::Fit { function: function.to_owned(), input: input.to_string() };
        Ok(match self.ask_without_implementation(&request, Limits::default().timeout)? {
            Outcome::Misfit(misfit) => Some(misfit),
            _ => None,
        })
    }

    /// Asks the `assume` of `function`, which must have one, about `input`.
    pub fn coverage(&self, function: &str, input: &Value) -> io::Result<Coverage> {
        let name = format!("{ASSUME}{function}");
        let Limits { timeout, memory_mb } = Limits::default();
        let request = Request::Check { name, input: input.to_string(), output: Value::Null.to_string(), memory_mb };
        Ok(match self.ask_without_implementation(&request, timeout)? {
            Outcome::Returns(Value::Bool(true)) => Coverage::Covered,
            Outcome::Returns(_) => Coverage::Outside,
            other => Coverage::Unknown(other),
        })
    }

    pub(super) fn check(&self, case: &Case, output: &Value) -> io::Result<Checked> {
        let mut problems = Vec::new();
        for name in &case.checks {
            let request = Request::Check {
                name: name.clone(),
                input: case.input.to_string(),
                // The output is sent in one order, so that equal outcomes have equal problems.
                output: case.rules.canonical(output).to_string(),
                memory_mb: case.limits.memory_mb.max(Limits::default().memory_mb),
            };
            match self.ask_without_implementation(&request, case.limits.timeout.max(LEAST_CHECK_TIMEOUT))? {
                Outcome::Returns(Value::Array(found)) => {
                    problems.extend(found.iter().map(|problem| problem.as_str().unwrap_or_default().to_owned()));
                }
                outcome => return Ok(Checked::Broken { check: name.clone(), outcome }),
            }
        }
        Ok(Checked::Problems(problems))
    }

    fn ask_without_implementation(&self, request: &Request, timeout: Duration) -> io::Result<Outcome> {
        if let Some(mut worker) = self.caller.pool.take(&WorkerUse::Questions) {
            let outcome = worker.ask(request, USED_WORKER_TIMEOUT)?.outcome;
            if worker.is_usable {
                self.caller.release(&WorkerUse::Questions, worker);
                return Ok(outcome);
            }
        }
        let mut worker = self.caller.pool.start_for(&self.caller.workers.main(), request)?;
        let outcome = self.caller.with_cause_of_abort(worker.ask(request, timeout)?).outcome;
        self.caller.release(&WorkerUse::Questions, worker);
        Ok(outcome)
    }
}
