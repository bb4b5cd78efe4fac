//! Stands between a coding agent and a repository. The contract is in `README.md`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub mod any_pass;
pub mod candidate;
pub mod covers_change;
pub mod every_run;
pub mod failures_first;
pub mod last_finished;
pub mod nothing_failed;
pub mod prefix_path;
pub mod repaired;
pub mod same_paths;
pub mod tidied_path;

/// Changed files: each path, with a digest of its new content.
pub type Files = BTreeMap<String, String>;

/// What the repository's owner allows and requires.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    /// Names of top-level folders.
    pub readable: Vec<String>,
    /// Names of checks.
    pub required: Vec<String>,
}

/// A tool call that the agent asked for.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub tool: String,
    pub path: String,
}

/// The change that an agent proposes, with the controller's log of how it came about.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    pub changed: Files,
    #[serde(default)]
    pub requests: Vec<Request>,
    /// Oldest first.
    pub runs: Vec<Run>,
    /// The agent's own account of its work.
    #[serde(default)]
    pub summary: String,
}

/// One run of one check.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    pub check: String,
    /// The change as it stood when the run began.
    pub files: Files,
    pub state: State,
    /// The failures that the run has reported.
    pub failures: u32,
}

/// How far a run got.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Running,
    Completed,
    TimedOut,
    Cancelled,
}

/// What is known of one required check.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Passed,
    Failed,
    Unfinished,
    Missing,
}

/// The decision, and its grounds.
#[derive(Debug, Serialize)]
pub struct Review {
    pub accepted: bool,
    /// How many requests were not permitted.
    pub refused: usize,
    pub checks: BTreeMap<String, Standing>,
}
