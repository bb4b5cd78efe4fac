//! Decides how often a case is called, and in which workers.
//!
//! There is one rule: a call counts only if its worker was clean, which means that no earlier call had left a trace
//! in it. Each worker watches its own state, and is replaced when that changes.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::pool::{Pool, WorkerUse};
use super::process::Worker;
use super::{ordinary_test, program};
use crate::outcome::{Call, Crash, Outcome};
use crate::protocol::{Request, Trace};
use crate::table::{Case, Kind, Pin};
use crate::workers::{Launch, Workers};

/// How often a case is called for a mark. Code that is right on a fair coin survives that once in 256 runs.
pub const MARK_CALLS: usize = 8;
/// While someone waits, a case is not called again once it has taken this long in all.
const REPEAT_BUDGET: Duration = Duration::from_millis(50);
/// This takes the place of that budget where a repeat needs another worker, which is slow to start.
const BUDGET_FOR_WORKERS: Duration = Duration::from_millis(500);

/// After this long in a used worker, a call starts over in a fresh one, so a hang costs its time limit once.
pub(super) const USED_WORKER_TIMEOUT: Duration = Duration::from_millis(250);

/// What a run is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// Someone is waiting, so a call is repeated only if it was seen to touch state, as a source of chance does.
    Feedback,
    /// This is like `Feedback`, but an outcome that the machine can cause has to happen twice.
    Compare,
    /// This is like `Feedback`, but no call is repeated.
    Glance,
    /// Every call is repeated in several processes, unless its worker knows that it cannot vary.
    Record,
    /// This is like `Record`, but an outcome that the machine can cause has to happen twice.
    Mark,
    /// Nothing counts until another run has confirmed it, so no call is repeated, and no worker has to be clean.
    Search,
}

/// A call, and how to start a worker that can make it.
pub(super) struct CallPlan<'a> {
    pub launch: Launch,
    pub request: Request,
    pub function: &'a str,
    pub case: &'a Case,
    /// Whether the implementation is `repaired`, which a student edits.
    pub is_the_repair: bool,
    pub pin: Option<&'a Pin>,
    pub(crate) worker_use: WorkerUse,
}

/// The calls of one case, no two with the same outcome.
#[derive(Default)]
struct Distinct(Vec<Call>);

impl Distinct {
    fn add(&mut self, call: Call) {
        match self.0.iter_mut().find(|earlier| earlier.outcome == call.outcome) {
            Some(earlier) => earlier.obstacle = earlier.obstacle.take().or(call.obstacle),
            None => self.0.push(call),
        }
    }
}

/// Says whether a busy or full machine can cause this. Each such outcome is also slow to come.
fn machine_can_cause(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Timeout | Outcome::Crash(Crash::OutOfMemory | Crash::Terminated))
}

/// Makes the calls of a runner.
pub(super) struct Caller {
    pub workers: Arc<dyn Workers>,
    pub(crate) pool: Pool,
    pub purpose: Purpose,
}

impl Caller {
    pub(super) fn calls_for(&self, plan: &CallPlan) -> io::Result<Vec<Call>> {
        let calls = match self.purpose {
            Purpose::Record | Purpose::Mark => self.in_several_workers(plan, Duration::MAX)?,
            Purpose::Feedback | Purpose::Compare | Purpose::Glance | Purpose::Search => self.in_one_worker(plan)?,
        };
        Ok(calls.0)
    }

    /// Some chance is drawn once for each process, such as an address or the order of a hash table that is built once.
    fn in_several_workers(&self, plan: &CallPlan, budget: Duration) -> io::Result<Distinct> {
        let start = Instant::now();
        let mut calls = Distinct::default();
        let mut used = Vec::new();
        let mut quickest = Duration::MAX;
        let mut calls_left = MARK_CALLS;
        let mut may_retry = self.asks_twice(plan);
        while calls_left > 0 {
            let mut worker = self.idle_worker(plan);
            let call = self.call_once(plan, &mut worker)?;
            let is_settled = worker.as_ref().is_some_and(|worker| worker.trace == Trace::Settled);
            if let Some(worker) = worker
                && worker.is_clean()
            {
                quickest = quickest.min(worker.latest_wait);
                used.push(worker);
            }
            let may_be_machine_fault = machine_can_cause(&call.outcome);
            if may_be_machine_fault && may_retry {
                may_retry = false;
                // Trying again must not better the odds of code that hangs on the toss of a coin.
                calls_left += MARK_CALLS - 1;
                continue;
            }
            calls.add(call);
            calls_left =
                if is_settled || may_be_machine_fault || start.elapsed() > budget { 0 } else { calls_left - 1 };
        }
        // A slow call could outlast the time that a used worker gets, and beside it a worker's start is cheap.
        if quickest < USED_WORKER_TIMEOUT / MARK_CALLS as u32 || start.elapsed() < USED_WORKER_TIMEOUT {
            for worker in used {
                self.release(&plan.worker_use, worker);
            }
        }
        Ok(calls)
    }

    fn in_one_worker(&self, plan: &CallPlan) -> io::Result<Distinct> {
        let start = Instant::now();
        let mut worker = self.idle_worker(plan);
        let mut first = self.call_once(plan, &mut worker)?;
        if machine_can_cause(&first.outcome) && self.asks_twice(plan) {
            first = self.call_once(plan, &mut worker)?;
        }
        // Each call of a program or a test costs a process, and `pin` and `bless` have repeated those of flawed code.
        let is_too_costly = plan.case.kind != Kind::Function && !plan.is_the_repair;
        let is_settled = matches!(self.purpose, Purpose::Glance | Purpose::Search)
            || is_too_costly
            || machine_can_cause(&first.outcome)
            || worker.as_ref().is_some_and(|worker| matches!(worker.trace, Trace::None | Trace::Settled));
        if !is_settled && let Some(worker) = worker.take_if(|worker| worker.trace == Trace::VariesByWorker) {
            self.release(&plan.worker_use, worker);
            let mut calls = self.in_several_workers(plan, BUDGET_FOR_WORKERS)?;
            calls.add(first);
            return Ok(calls);
        }
        let mut calls = Distinct(vec![first]);
        let mut is_clean = true;
        let repeats = if is_settled { 0 } else { MARK_CALLS - 1 };
        for _ in 0..repeats {
            if start.elapsed() > REPEAT_BUDGET {
                break;
            }
            is_clean &= worker.as_ref().is_none_or(Worker::is_clean);
            let again = self.call_once(plan, &mut worker)?;
            if !is_clean && calls.0.iter().all(|earlier| earlier.outcome != again.outcome) {
                // The difference may come of what an earlier call left, so only clean workers can tell.
                for call in self.in_several_workers(plan, REPEAT_BUDGET)?.0 {
                    calls.add(call);
                }
                break;
            }
            calls.add(again);
        }
        if is_clean && let Some(worker) = worker {
            self.release(&plan.worker_use, worker);
        }
        Ok(calls)
    }

    /// A program or a test uses up its process, so it has no use for another's.
    fn idle_worker(&self, plan: &CallPlan) -> Option<Worker> {
        match plan.case.kind {
            Kind::Function => self.pool.take(&plan.worker_use),
            Kind::Program | Kind::Test | Kind::Rule => None,
        }
    }

    fn asks_twice(&self, plan: &CallPlan) -> bool {
        matches!(self.purpose, Purpose::Mark | Purpose::Compare) && !matches!(plan.pin, Some(Pin::Timeout | Pin::Crash))
    }

    /// Uses the worker in `held` if there is one, and leaves there the one that answered, if it can answer again.
    fn call_once(&self, plan: &CallPlan, held: &mut Option<Worker>) -> io::Result<Call> {
        let CallPlan { launch, request, function, case, .. } = plan;
        match case.kind {
            Kind::Program => {
                let name = self.workers.is_the_program().then_some(*function);
                return program::call(&self.pool, launch, name, request, case).map(|it| self.with_cause_of_abort(it));
            }
            Kind::Test => {
                return ordinary_test::call(&self.pool, &*self.workers, launch, request, case)
                    .map(|it| self.with_cause_of_abort(it));
            }
            Kind::Function | Kind::Rule => {}
        }
        let ask = |mut worker: Worker, timeout| -> io::Result<(Call, Option<Worker>)> {
            let call = self.with_cause_of_abort(worker.ask(request, timeout)?);
            let call = worker.obstacle_log().annotate(call);
            Ok((call, worker.is_usable.then_some(worker)))
        };
        let should_time_out = matches!(plan.pin, Some(Pin::Timeout));
        if let Some(used) = held.take()
            && !should_time_out
        {
            let (call, worker) = ask(used, case.limits.timeout.min(USED_WORKER_TIMEOUT))?;
            if !machine_can_cause(&call.outcome) {
                *held = worker;
                return Ok(call);
            }
        }
        let (call, worker) = ask(self.pool.start_for(launch, request)?, case.limits.timeout)?;
        *held = worker;
        Ok(call)
    }

    /// A runtime says why it aborted only in its last words.
    pub(super) fn with_cause_of_abort(&self, mut call: Call) -> Call {
        if let Outcome::Crash(crash @ Crash::Aborted) = &mut call.outcome {
            *crash = self.workers.cause_of_abort(&call.prints).unwrap_or(Crash::Aborted);
        }
        call
    }

    /// Keeps a worker for later, or ends it.
    pub(super) fn release(&self, worker_use: &WorkerUse, worker: Worker) {
        if worker.is_usable && (self.purpose == Purpose::Search || worker.is_clean()) {
            self.pool.keep(worker_use, worker);
        }
    }
}
