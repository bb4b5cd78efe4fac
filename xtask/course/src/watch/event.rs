//! What the other threads tell the one that draws.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::status::row::State;

/// Files, each with a hash of what it held.
pub type Glances = HashMap<PathBuf, u64>;

pub enum Event {
    Key(char),
    Resized,
    Stirred,
    /// A build depends on these, from outside its exercise's folder.
    Read(Glances),
    /// With the flag of the request that it answers.
    Found(Arc<AtomicBool>, Findings),
}

#[derive(Clone, Default)]
pub struct Findings {
    /// Once the check is over.
    pub state: Option<State>,
    pub summary: String,
    /// The first failure, or the compiler's errors.
    pub detail: String,
    pub hint: Option<String>,
    pub cases_run: (usize, usize),
}
