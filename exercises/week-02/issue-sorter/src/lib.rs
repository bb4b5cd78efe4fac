//! Routes a bug report to a file, through tools with a budget. The contract is in `README.md`.

use serde::{Deserialize, Serialize};

pub mod any_case;
pub mod asks_late;
pub mod candidate;
pub mod early_review;
pub mod first_match;
pub mod invented_test;
pub mod own_verdict;
pub mod repaired;
pub mod sorted_tests;
pub mod tools;

/// The question to ask when no file has the issue's component.
pub const ASK_WHERE: &str = "Where does the symptom show?";

/// The question to ask when several files have the issue's component.
pub const ASK_FOR_EXAMPLE: &str = "Can you give a small example?";

/// A bug report.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Issue {
    pub id: u32,
    pub component: String,
    pub title: String,
}

/// How far the sorter got. No status claims that the bug is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// A place to start looking, which the checker accepted.
    Candidate,
    /// The report does not single out a file.
    NeedsInfo,
    /// The budget ran out first.
    Partial,
    /// The checker objected.
    NeedsReview,
}

/// What the sorter saw, and nothing that it did not.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    pub status: Status,
    pub issue_id: u32,
    pub file: Option<String>,
    pub test: Option<String>,
    pub evidence: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<&'static str>,
}

impl Answer {
    /// A partial answer in which nothing has been seen yet.
    pub fn new(issue: &Issue) -> Self {
        Self {
            status: Status::Partial,
            issue_id: issue.id,
            file: None,
            test: None,
            evidence: Vec::new(),
            question: None,
        }
    }

    /// An answer that hands the issue back to its reporter.
    pub fn needs_info(issue: &Issue, question: &'static str) -> Self {
        Self { status: Status::NeedsInfo, question: Some(question), ..Self::new(issue) }
    }
}
