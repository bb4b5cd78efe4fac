//! Summarises a list of builds. The contract is in `README.md`.

use serde::{Deserialize, Serialize};

pub mod candidate;
pub mod helper_only;
pub mod repaired;

/// One build, with its status exactly as it was reported.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub id: i64,
    pub status: String,
}

/// One build, as the dashboard shows it.
#[derive(Debug, Serialize)]
pub struct Row {
    pub id: i64,
    pub label: &'static str,
}

/// The rows, and the number of failures shown above them.
#[derive(Debug, Serialize)]
pub struct Dashboard {
    pub rows: Vec<Row>,
    pub failed: usize,
}
