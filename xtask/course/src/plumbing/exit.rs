//! Defines the exit codes that all verbs share.

pub const MEANINGS: &str =
    "Exit 0: done, and all as it should be. 1: it ran, and something differs. 2: it could not run.";

/// The codes are ordered, so that the worst of several is their maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    Differs = 1,
    CouldNotRun = 2,
}

impl Exit {
    pub fn differs_if(differs: bool) -> Self {
        if differs { Self::Differs } else { Self::Done }
    }
}
