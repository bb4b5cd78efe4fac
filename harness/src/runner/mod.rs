//! Runs cases in workers, and hands what happened to the judge.

mod prints;
mod process;
mod reuse;

use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use self::process::Worker;
pub use self::reuse::Reuse;
use crate::judge::{Checked, Verdict, judge};
use crate::outcome::{Call, Outcome};
use crate::protocol::Request;
use crate::shape::Shape;
use crate::table::{Case, Limits, Pin};
use crate::value::{self, Misfit, UnknownKeys, Value};

/// After this long in a used worker, a call starts over in a fresh one, so a hang costs its time limit once.
const PROBATION: Duration = Duration::from_millis(250);
/// A tight limit on a case is meant for the implementation, not for its check.
const LEAST_CHECK_TIMEOUT: Duration = Duration::from_secs(2);
/// The pool of workers that run checks and no implementation. No module can have this name.
const NO_IMPLEMENTATION: &str = "";

/// One call, and what was made of it.
#[derive(Clone, Debug)]
pub struct Observation {
    pub call: Call,
    pub checked: Checked,
    pub verdict: Verdict,
}

type Launch = Box<dyn Fn() -> io::Result<Command> + Send + Sync>;

/// An error from any method is the runner's own failure, and says nothing about the code.
pub struct Runner {
    launch: Launch,
    reuse: Reuse,
    /// By implementation, the longest idle first.
    idle: Mutex<Vec<(String, Worker)>>,
    most_idle: usize,
    stop: Arc<AtomicBool>,
}

impl Runner {
    /// Workers run in `dir`, as cargo runs a test in its crate's folder.
    pub fn new(executable: &Path, dir: &Path, reuse: Reuse) -> Self {
        let (executable, dir) = (executable.to_owned(), dir.to_owned());
        let launch = move || {
            let mut command = Command::new(&executable);
            command.current_dir(&dir).env("CARGO_MANIFEST_DIR", &dir);
            Ok(command)
        };
        Self::launching(Box::new(launch), reuse)
    }

    pub fn launching(launch: Launch, reuse: Reuse) -> Self {
        let most_idle =
            if reuse == Reuse::Never { 0 } else { 3 * std::thread::available_parallelism().map_or(1, usize::from) };
        Self { launch, reuse, idle: Mutex::default(), most_idle, stop: Arc::default() }
    }

    /// Once `stop` is set, every request ends at once, with an error.
    pub fn stopped_by(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    pub fn shape(&self) -> io::Result<Shape> {
        match self.ask_without_implementation(&Request::Describe, Limits::default().timeout)? {
            Outcome::Returns(shape) => value::from_value(&shape, UnknownKeys::Ignore).map_err(io::Error::other),
            other => Err(io::Error::other(format!("the worker did not describe itself: {}", other.to_value()))),
        }
    }

    /// Why the case's input does not fit `function`, if it does not.
    pub fn misfit(&self, function: &str, case: &Case) -> io::Result<Option<Misfit>> {
        let request = Request::Fit { function: function.to_owned(), input: case.input.to_string() };
        Ok(match self.ask_without_implementation(&request, Limits::default().timeout)? {
            Outcome::Misfit(misfit) => Some(misfit),
            _ => None,
        })
    }

    /// Runs one case and judges it.
    pub fn observe(&self, implementation: &str, function: &str, case: &Case) -> io::Result<Observation> {
        let request = call_request(implementation, function, case);
        let ends_its_worker = matches!(case.pin(implementation), Some(Pin::Timeout | Pin::Crash));
        // The allocator keeps what an earlier call freed, and a lower limit would not take that back.
        let may_share = self.reuse == Reuse::Always && case.limits.memory_mb == Limits::default().memory_mb;
        if may_share
            && !ends_its_worker
            && let Some(mut worker) = self.take_idle(implementation)
        {
            let call = worker.ask(&request, case.limits.timeout.min(PROBATION))?;
            let observation = self.assess(implementation, case, call)?;
            if observation.verdict.as_declared() {
                self.keep(implementation, worker);
                return Ok(observation);
            }
        }
        let mut worker = self.start()?;
        let call = worker.ask(&request, case.limits.timeout)?;
        if may_share {
            self.keep(implementation, worker);
        } else {
            drop(worker);
        }
        self.assess(implementation, case, call)
    }

    /// Runs one case in a fresh worker, and leaves the judging to another runner.
    pub fn call(&self, implementation: &str, function: &str, case: &Case) -> io::Result<Call> {
        self.start()?.ask(&call_request(implementation, function, case), case.limits.timeout)
    }

    /// Runs the case's checks on a call's outcome, and judges it.
    pub fn assess(&self, implementation: &str, case: &Case, call: Call) -> io::Result<Observation> {
        let checked = match &call.outcome {
            Outcome::Returns(output) => self.check(case, output)?,
            _ => Checked::Problems(Vec::new()),
        };
        let verdict = judge(case, implementation, &call.outcome, &checked);
        Ok(Observation { call, checked, verdict })
    }

    fn check(&self, case: &Case, output: &Value) -> io::Result<Checked> {
        let mut problems = Vec::new();
        for name in &case.checks {
            let request = Request::Check {
                name: name.clone(),
                input: case.input.to_string(),
                // In one order, so that equal outcomes have equal problems.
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
        if let Some(mut worker) = self.take_idle(NO_IMPLEMENTATION) {
            let outcome = worker.ask(request, PROBATION)?.outcome;
            if worker.sound {
                self.keep(NO_IMPLEMENTATION, worker);
                return Ok(outcome);
            }
        }
        let mut worker = self.start()?;
        let outcome = worker.ask(request, timeout)?.outcome;
        self.keep(NO_IMPLEMENTATION, worker);
        Ok(outcome)
    }

    fn start(&self) -> io::Result<Worker> {
        let started = (self.launch)().and_then(|command| Worker::start(command, self.stop.clone()));
        started.map_err(|error| io::Error::new(error.kind(), format!("cannot start a worker: {error}")))
    }

    fn take_idle(&self, implementation: &str) -> Option<Worker> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let position = idle.iter().rposition(|(name, _)| name == implementation)?;
        Some(idle.remove(position).1)
    }

    fn keep(&self, implementation: &str, worker: Worker) {
        if !worker.sound {
            return;
        }
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.push((implementation.to_owned(), worker));
        let evicted = (idle.len() > self.most_idle).then(|| idle.remove(0));
        // Ending a worker waits for it, which should hold up no other thread.
        drop(idle);
        drop(evicted);
    }

    /// Ends the idle workers now, for an owner that will not be dropped.
    pub fn dismiss(&self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

/// The most memory that a worker will ask for to run this case, in bytes.
pub fn memory_allowance(case: &Case) -> u64 {
    call_request("", "", case).memory_allowance().unwrap_or(u64::MAX)
}

fn call_request(implementation: &str, function: &str, case: &Case) -> Request {
    Request::Call {
        implementation: implementation.to_owned(),
        function: function.to_owned(),
        input: case.input.to_string(),
        memory_mb: case.limits.memory_mb,
    }
}
