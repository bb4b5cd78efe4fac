//! Which calls may share a worker, and which are made more than once. Callers say only what a run is for.

use std::time::Duration;

use crate::habits::Habits;
use crate::outcome::{Crash, Outcome};
use crate::table::{Case, Kind, Limits, Pin};

/// A call that is right on a fair coin survives these once in 256 runs.
const REPEATS: usize = 7;
/// Starting a worker costs as much as dozens of calls.
const REPEATS_IN_FRESH_WORKERS: usize = 3;
/// A call is not made again once it has taken this long in all.
pub(super) const TIME_FOR_REPEATS: Duration = Duration::from_millis(100);

/// What a run is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// Someone is waiting, so calls share a worker where that can change no verdict.
    Feedback,
    /// The outcomes are kept or built on, so each case starts in a fresh worker.
    Record,
    /// As for a record, and an outcome that the machine can cause has to happen twice.
    Mark,
    /// The author's code on a student's cases: workers are shared as for feedback, and doubted as for a mark.
    Compare,
    /// Nothing counts until another run has confirmed it, so every call shares a worker, and none is repeated.
    Search,
}

#[derive(Clone, Copy)]
pub(super) struct Policy {
    pub purpose: Purpose,
    pub habits: Habits,
}

impl Policy {
    /// Whether a worker that has run one check may run another.
    pub fn shares_between_checks(self) -> bool {
        !self.habits.keeps_state || self.purpose == Purpose::Search
    }

    /// Whether a worker that has run this case may run it again.
    pub fn shares_between_repeats(self, case: &Case) -> bool {
        // The allocator keeps what an earlier call freed, and a lower limit would not take that back.
        let leaves_nothing = !self.habits.keeps_state && case.limits.memory_mb == Limits::default().memory_mb;
        case.kind == Kind::Function && (self.purpose == Purpose::Search || leaves_nothing)
    }

    /// Whether this case may use a worker that others have used, and leave it to them.
    pub fn shares_between_cases(self, implementation: &str, case: &Case) -> bool {
        let ends_its_worker = matches!(case.pin(implementation), Some(Pin::Timeout | Pin::Crash));
        matches!(self.purpose, Purpose::Feedback | Purpose::Compare | Purpose::Search)
            && self.shares_between_repeats(case)
            && !ends_its_worker
    }

    /// Whether a failure in a used worker is tried in a fresh one too, for the sake of its message.
    pub fn explains_failures(self) -> bool {
        self.purpose == Purpose::Feedback
    }

    /// How many more times a call is made, in case it varies.
    pub fn repeats(self, case: &Case) -> usize {
        match (self.habits.varies && self.purpose != Purpose::Search, self.shares_between_repeats(case)) {
            (false, _) => 0,
            (true, true) => REPEATS,
            (true, false) => REPEATS_IN_FRESH_WORKERS,
        }
    }

    /// Whether an outcome gives way to that of one more fresh worker.
    pub fn doubts(self, outcome: &Outcome, was_fresh: bool) -> bool {
        let may_be_no_fault =
            matches!(outcome, Outcome::Timeout | Outcome::Crash(Crash::OutOfMemory | Crash::Terminated));
        may_be_no_fault && (!was_fresh || matches!(self.purpose, Purpose::Mark | Purpose::Compare))
    }
}
