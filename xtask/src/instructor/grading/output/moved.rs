//! What is not as the last run recorded it, beneath a mark or a time that still stands.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use super::Graded;
use super::record::{self, Record};
use crate::files;
use crate::instructor::grading::lateness::Basis;
use crate::instructor::grading::marking::Status;
use crate::record::Hashes;

/// The part of a record that two runs are compared by.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Recorded {
    computed_score: Option<f64>,
    shares: Option<String>,
    handed_in: Option<String>,
    submission_sha256: Hashes,
    answers_sha256: Vec<String>,
    /// Not every record has them.
    others_sha256: Option<Vec<String>>,
    own_cases: Option<OwnCases>,
}

#[derive(Deserialize, PartialEq)]
struct OwnCases {
    sha256: Option<String>,
}

impl Recorded {
    /// Work that a `with` has set aside is not replaced: the run tells of that already.
    pub fn is_replaced_by(&self, now: &Self) -> bool {
        let differs = self.submission_sha256 != now.submission_sha256
            || self.answers_sha256 != now.answers_sha256
            || self.own_cases != now.own_cases
            || (self.others_sha256.is_some() && self.others_sha256 != now.others_sha256);
        differs && self.shares == now.shares
    }

    pub fn is_replaced_at_the_same_time(&self, now: &Self) -> bool {
        self.handed_in.is_some() && self.handed_in == now.handed_in && self.is_replaced_by(now)
    }
}

/// A line for each.
#[derive(Default)]
pub struct Moved {
    /// Computed marks, beneath a `score`.
    pub computed: Vec<String>,
    /// Work, beneath a part that staff marked.
    pub marked: Vec<String>,
    /// Work, beneath the time that its lateness is counted from.
    pub timed: Vec<String>,
}

impl Moved {
    pub fn since(results: &Path, graded: &Graded) -> Result<Self> {
        let (mut moved, Graded { papers, marks, totals, file_names }) = (Self::default(), graded);
        for (((student, row), name), total) in marks.rows.iter().zip(file_names).zip(totals) {
            let is_marked = total.scores[row.len()..].iter().any(Option::is_some);
            let is_timed = papers.assignment.late.is_some() && total.lateness.basis == Basis::Time;
            for (marker, mark) in
                marks.markers.iter().zip(row).filter(|(_, it)| is_marked || is_timed || it.adjustment.is_some())
            {
                let path = record::path(results, marker, name);
                let Ok(earlier) = files::read_stored::<Recorded>(&path, "a record", 1) else { continue };
                let now = Recorded::deserialize(serde_json::to_value(Record::of(marks.grader, total, marker, mark))?)?;
                let which = format!("{}, {}", student.identity.label(), marker.entry.name());
                let [old, new] = [earlier.computed_score, now.computed_score]
                    .map(|it| it.map_or(Status::NeedsReview.name().to_owned(), |it| it.to_string()));
                let given = mark.adjustment.as_ref().filter(|_| old != new);
                moved.computed.extend(given.map(|it| format!("{which}: {old} -> {new}, and {} by hand", it.score)));
                moved.marked.extend((is_marked && earlier.is_replaced_by(&now)).then(|| which.clone()));
                moved.timed.extend((is_timed && earlier.is_replaced_at_the_same_time(&now)).then_some(which));
            }
        }
        Ok(moved)
    }
}
