//! How a submission did on one case, as its record keeps it.

use casebook_course::json::Json;
use casebook_engine::outcome::Outcome;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct CaseResult {
    pub table: String,
    pub id: String,
    pub(crate) hidden: bool,
    pub points: f64,
    pub(crate) candidate_passed: bool,
    pub passed: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not", rename = "rule")]
    pub(crate) is_a_rule: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not", rename = "gate")]
    pub(crate) is_gate: bool,
    /// This counts instead, if the case's table is all or nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) whole_table: Option<WholeTable>,
    pub(crate) earned: f64,
    pub(crate) actual: Json,
}

impl CaseResult {
    /// Says whether the case timed out, and points depend on it.
    pub(crate) fn is_a_costly_timeout(&self) -> bool {
        (self.points > 0.0 || self.whole_table.is_some()) && self.actual.0 == Outcome::Timeout.to_value()
    }

    pub(crate) fn is_a_broken_gate(&self) -> bool {
        self.is_gate && !self.passed
    }

    /// Gives the case as [`Scoring::share`] takes it.
    pub(crate) fn for_scoring(&self) -> (f64, bool, bool) {
        let own = (self.points, self.candidate_passed, self.passed);
        self.whole_table.map_or(own, |whole| (self.points, whole.candidate_passed, whole.passed))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct WholeTable {
    pub(crate) candidate_passed: bool,
    pub passed: bool,
}
