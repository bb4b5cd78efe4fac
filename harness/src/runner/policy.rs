//! Which calls may share a worker, and which are made more than once. Callers say only what a run is for.

use std::ops::BitOr;
use std::path::Path;
use std::time::Duration;

use crate::manifest::Manifest;
use crate::outcome::{Crash, Outcome};
use crate::sources;
use crate::table::{Case, Limits, Pin};

/// Without one of these words, safe Rust has no way to leave something behind for the next call.
const LASTING_EFFECTS: &[&str] = &[
    "static",
    "thread_local",
    "unsafe",
    "spawn",
    "Command",
    "set_current_dir",
    "set_var",
    "set_hook",
    "take_hook",
    "forget",
    "leak",
    "ManuallyDrop",
    "include",
    "fs",
    "net",
];
/// The usual ways in which one input comes to give different answers.
const CHANCE: &[&str] = &["HashMap", "HashSet", "RandomState", "SystemTime", "rand", "fastrand"];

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

/// What code may do, going by its words. A wrong yes costs only speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Habits {
    /// One call could affect a later one in the same process.
    pub keeps_state: bool,
    /// The same call could give another outcome.
    pub varies: bool,
}

impl Habits {
    pub fn of_exercise(dir: &Path) -> Self {
        let manifest = Manifest::of(dir);
        let keeps_state = manifest.has_other_code || manifest.unusual_dependencies().next().is_some();
        let rust = sources::all(dir).into_iter().filter(|path| path.extension().is_some_and(|it| it == "rs"));
        let of_file = |path| match std::fs::read(path) {
            Ok(source) => Self::of_source(&source),
            Err(_) => Self { keeps_state: true, varies: true },
        };
        rust.map(of_file).fold(Self { keeps_state, varies: false }, Self::bitor)
    }

    pub fn of_source(source: &[u8]) -> Self {
        let source = String::from_utf8_lossy(source);
        let words = source.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '\'');
        let of_word = |word| Self { keeps_state: LASTING_EFFECTS.contains(&word), varies: CHANCE.contains(&word) };
        words.map(of_word).fold(Self { keeps_state: source.contains("#[path"), varies: false }, Self::bitor)
    }
}

impl BitOr for Habits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { keeps_state: self.keeps_state || other.keeps_state, varies: self.varies || other.varies }
    }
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
        self.purpose == Purpose::Search
            || (!self.habits.keeps_state && case.limits.memory_mb == Limits::default().memory_mb)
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
