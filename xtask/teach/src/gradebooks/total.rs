//! One student's total, and the steps that reach it.
//!
//! A total is reached here alone. `totals.csv`, the pages and the gradebook all read it, so they cannot disagree.

use super::adjustments::Decisions;
use super::assignment::Assignment;
use super::lateness::{Basis, Lateness};
use crate::intake::Student;
use crate::marking::{Change, rounded};

/// A number is lacking while something before it needs review.
pub struct Total<'a> {
    pub student: &'a Student,
    pub decisions: Decisions,
    /// Each part of the assignment has a score.
    pub scores: Vec<Option<f64>>,
    pub(crate) sum: Option<f64>,
    /// The changes to the whole came to this.
    pub change: Option<f64>,
    pub lateness: Lateness,
    /// The time is outdated if the work has changed since the gradebook first gave it.
    pub(crate) has_outdated_time: bool,
    /// Lateness costs this share of the total.
    pub(crate) late_share: Option<f64>,
    pub(crate) late_penalty: Option<f64>,
    pub total: Option<f64>,
}

impl<'a> Total<'a> {
    /// `exercises` are the scores of the assignment's exercises, with their own adjustments in them.
    pub fn of(assignment: &Assignment, student: &'a Student, decisions: Decisions, exercises: &[Option<f64>]) -> Self {
        let by_hand = assignment.parts.iter().zip(&decisions.parts).skip(exercises.len());
        let by_hand = by_hand
            .map(|(part, on)| Some(Change::apply(&on.changes, on.start_by_hand(part.max_score)?, part.max_score)));
        let scores: Vec<_> = exercises.iter().copied().chain(by_hand).collect();
        let sum = scores.iter().copied().sum::<Option<f64>>().map(rounded);
        let changed = sum.map(|sum| Change::apply(&decisions.whole.changes, sum, assignment.max_score()));
        let lateness = Lateness::of(assignment, student, &decisions);
        let late_share = assignment
            .late
            .map_or(Some(0.0), |rule| lateness.days.map(|days| (days as f64 * rule.per_day).min(rule.at_most)));
        let late_penalty = match late_share {
            Some(0.0) => Some(0.0),
            _ => changed.zip(late_share).map(|(changed, share)| rounded(changed * share)),
        };
        Self {
            change: sum.zip(changed).map(|(sum, changed)| rounded(changed - sum)),
            total: changed
                .zip(late_penalty)
                .map(|(changed, penalty)| rounded(changed - penalty))
                .filter(|_| decisions.whole.dispute.is_none()),
            student,
            decisions,
            scores,
            sum,
            lateness,
            has_outdated_time: false,
            late_share,
            late_penalty,
        }
    }

    /// Gives the reasons for review that belong to no one part.
    pub(crate) fn doubts(&self) -> Vec<String> {
        let lateness =
            self.late_share.is_none().then(|| format!("{}; {}", self.lateness.account, self.lateness.remedy));
        self.decisions.whole.dispute.clone().into_iter().chain(lateness).collect()
    }

    /// Sends the lateness to review, unless staff have counted it.
    pub(crate) fn mark_time_outdated(&mut self, assignment: &Assignment) {
        self.has_outdated_time = true;
        if assignment.late.is_some() && self.lateness.basis == Basis::Time {
            self.lateness = Lateness::outdated();
            self.late_share = None;
            self.late_penalty = None;
            self.total = None;
        }
    }
}
