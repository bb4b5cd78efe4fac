//! Defines what the other threads tell the one that draws.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::student::status::row::State;

/// Each file comes with a hash of what it held.
pub(crate) type FileHashes = HashMap<PathBuf, u64>;

pub(crate) enum Event {
    Key(char),
    Resized,
    MaybeSaved,
    /// A build depends on these files, from outside its exercise's folder.
    DependsOn(FileHashes),
    /// The stop flag tells which request this answers.
    Checked(Arc<AtomicBool>, CheckResult),
}

#[derive(Clone, Default)]
pub(crate) struct CheckResult {
    /// There is a state once the check is over.
    pub state: Option<State>,
    pub summary: String,
    /// This is the first failure, or the compiler's errors.
    pub detail: String,
    pub hint: Option<String>,
    pub(crate) cases_run: usize,
    /// This is 0 until the exercise has been built.
    pub(crate) case_count: usize,
}
