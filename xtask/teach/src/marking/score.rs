//! What each case adds to a score.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// A score is the points mended, less the points broken, over the points that the candidate fails.
    Repair,
    /// A score is the plain share of the points.
    Cases,
}

/// How a submission's outcomes become a score.
#[derive(Clone, Copy)]
pub struct Scale {
    pub scoring: Scoring,
    /// Each exercise is out of this.
    pub max_score: f64,
}

impl Scoring {
    /// Gives the word that `--scoring` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Repair => "repair",
            Self::Cases => "cases",
        }
    }

    /// Gives what a case of this many `points` adds to the share's numerator.
    pub(crate) fn earned(self, points: f64, candidate_passed: bool, passed: bool) -> f64 {
        match (self, candidate_passed, passed) {
            (Self::Cases, _, true) | (Self::Repair, false, true) => points,
            (Self::Repair, true, false) => 0.0 - points,
            _ => 0.0,
        }
    }

    /// Gives a share from 0 to 1. Each case has its points, whether the candidate passed it, and whether this code did.
    pub fn share(self, cases: &[(f64, bool, bool)]) -> f64 {
        let earned: f64 = cases.iter().map(|&(points, before, passed)| self.earned(points, before, passed)).sum();
        if earned > 0.0 { earned / self.possible(cases) } else { 0.0 }
    }

    /// Gives the most that such cases can earn.
    pub(crate) fn possible(self, cases: &[(f64, bool, bool)]) -> f64 {
        cases.iter().map(|&(points, before, _)| self.earned(points, before, true)).sum()
    }

    pub(crate) fn in_plain_words(self) -> &'static str {
        match self {
            Self::Repair => {
                "You earn points for each case that the starter fails and your code passes. You lose points for each case \
                 that the starter passes and your code fails. The starter itself scores 0, and no score is lower."
            }
            Self::Cases => "You earn points for each case that your code passes.",
        }
    }

    /// Gives the rule as a record states it.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Repair => {
                "the points of the cases that the original code fails and this code meets, less those of the cases that \
                 the original meets and this code breaks, over all the points that the original fails, and at least 0"
            }
            Self::Cases => "the points of the cases met, over all the points",
        }
    }
}

/// Rounds to hundredths, as every file shows a score.
pub fn rounded(score: f64) -> f64 {
    (score * 100.0).round() / 100.0
}

/// Rounds as [`rounded`] does, but only all of the points make full marks.
pub fn rounded_out_of(score: f64, max_score: f64) -> f64 {
    if score < max_score { rounded(score).min(just_under(max_score)) } else { max_score }
}

/// Gives the best score that is not full marks.
pub fn just_under(max_score: f64) -> f64 {
    rounded(max_score - 0.01)
}
