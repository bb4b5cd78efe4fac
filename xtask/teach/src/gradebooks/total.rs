//! One student's total, and the steps that reach it. Every file and page takes it from here.

use super::adjustments::Given;
use super::assignment::Assignment;
use super::lateness::{Basis, Lateness};
use crate::intake::Student;
use crate::marking::{Change, rounded};

/// A number is lacking while something before it needs review.
pub struct Total<'a> {
    pub student: &'a Student,
    pub given: Given,
    /// Of each part of the assignment.
    pub scores: Vec<Option<f64>>,
    pub sum: Option<f64>,
    /// What the changes to the whole came to.
    pub change: Option<f64>,
    pub lateness: Lateness,
    /// Whether the work has changed since the gradebook first gave it its time.
    pub has_outdated_time: bool,
    /// The share of the total that lateness costs.
    pub late_share: Option<f64>,
    pub late_penalty: Option<f64>,
    pub total: Option<f64>,
}

impl<'a> Total<'a> {
    /// `exercises` are the scores of the assignment's exercises, with their own adjustments in them.
    pub fn of(assignment: &Assignment, student: &'a Student, given: Given, exercises: &[Option<f64>]) -> Self {
        let by_hand = assignment.parts.iter().zip(&given.parts).skip(exercises.len());
        let by_hand =
            by_hand.map(|(part, on)| Some(Change::apply(&on.changes, on.score.as_ref()?.score, part.max_score)));
        let scores: Vec<_> = exercises.iter().copied().chain(by_hand).collect();
        let sum = scores.iter().copied().sum::<Option<f64>>().map(rounded);
        let changed = sum.map(|sum| Change::apply(&given.whole.changes, sum, assignment.max_score()));
        let lateness = Lateness::of(assignment, student, &given);
        let late_share = assignment
            .late
            .map_or(Some(0.0), |rule| lateness.days.map(|days| (days as f64 * rule.per_day).min(rule.at_most)));
        let late_penalty = match late_share {
            Some(0.0) => Some(0.0),
            _ => changed.zip(late_share).map(|(changed, share)| rounded(changed * share)),
        };
        Self {
            change: sum.zip(changed).map(|(sum, changed)| rounded(changed - sum)),
            total: changed.zip(late_penalty).map(|(changed, penalty)| rounded(changed - penalty)),
            student,
            given,
            scores,
            sum,
            lateness,
            has_outdated_time: false,
            late_share,
            late_penalty,
        }
    }

    /// Sends the lateness to review, unless staff have counted it.
    pub fn doubt_time(&mut self, assignment: &Assignment) {
        self.has_outdated_time = true;
        if assignment.late.is_some() && self.lateness.basis == Basis::Time {
            self.lateness = Lateness::outdated();
            self.late_share = None;
            self.late_penalty = None;
            self.total = None;
        }
    }
}
