//! Compares this run with the last one's records, to find what changed beneath a mark or a time that still stands.

use std::path::Path;

use anyhow::Result;
use casebook_course::files;
use casebook_course::record::Hashes;
use serde::Deserialize;

use super::Graded;
use super::record::{self, Record};
use crate::marking::Status;

/// The part of a record that two runs are compared by.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ComparedRecord {
    computed_score: Option<f64>,
    shares: Option<String>,
    handed_in: Option<String>,
    has_outdated_time: bool,
    submission_sha256: Hashes,
    answers_sha256: Vec<String>,
    /// Older records lack these.
    others_sha256: Option<Vec<String>>,
    own_cases: Option<OwnCases>,
}

#[derive(Deserialize, PartialEq)]
struct OwnCases {
    sha256: Option<String>,
}

impl ComparedRecord {
    /// Work that a `with` has set aside is not replaced: the run tells of that already.
    pub fn is_replaced_by(&self, now: &Self) -> bool {
        let differs = self.submission_sha256 != now.submission_sha256
            || self.answers_sha256 != now.answers_sha256
            || self.own_cases != now.own_cases
            || (self.others_sha256.is_some() && self.others_sha256 != now.others_sha256);
        differs && self.shares == now.shares
    }

    /// Once the work has changed, its time stays in doubt for as long as the gradebook gives the same one.
    pub fn has_time_of_other_work(&self, now: &Self) -> bool {
        let is_the_same = self.handed_in.is_some() && self.handed_in == now.handed_in;
        is_the_same && (self.has_outdated_time || self.is_replaced_by(now))
    }

    /// Gives one student's record of one exercise as the last run wrote it, and as this one would.
    fn then_and_now(results: &Path, graded: &Graded, row: usize, exercise: usize) -> Result<Option<[Self; 2]>> {
        let name = &graded.marks.facts.exercises[exercise].name;
        let path = record::path(results, name, &graded.file_names[row]);
        let Ok(earlier) = files::read_stored(&path, "a record", 1) else { return Ok(None) };
        let now = Record::of(graded, row, exercise);
        Ok(Some([earlier, Self::deserialize(serde_json::to_value(now)?)?]))
    }
}

/// Sends to review the lateness of work that came with a new download, and has its time from an old gradebook.
pub fn review_outdated_times(results: &Path, graded: &mut Graded) -> Result<()> {
    for row in 0..graded.totals.len() {
        if !graded.totals[row].student.is_timed_by_gradebook || graded.totals[row].student.time.is_none() {
            continue;
        }
        for exercise in 0..graded.marks.facts.exercises.len() {
            if let Some([earlier, now]) = ComparedRecord::then_and_now(results, graded, row, exercise)?
                && earlier.has_time_of_other_work(&now)
            {
                graded.totals[row].mark_time_outdated(&graded.staff_files.assignment);
            }
        }
    }
    Ok(())
}

/// Each list has a line for each mark.
#[derive(Default)]
pub(crate) struct ChangesBeneathMarks {
    /// These computed marks moved beneath a `score`.
    pub(crate) computed: Vec<String>,
    /// This work changed beneath a part that staff marked.
    pub(crate) marked: Vec<String>,
}

impl ChangesBeneathMarks {
    pub(crate) fn since(results: &Path, graded: &Graded) -> Result<Self> {
        let mut changes = Self::default();
        for (row, (student, marks)) in graded.marks.rows.iter().enumerate() {
            let is_marked = graded.totals[row].scores[marks.len()..].iter().any(Option::is_some);
            for (exercise, mark) in marks.iter().enumerate().filter(|(_, it)| is_marked || it.adjustment.is_some()) {
                let Some([earlier, now]) = ComparedRecord::then_and_now(results, graded, row, exercise)? else {
                    continue;
                };
                let which = format!("{}, {}", student.identity.label(), graded.marks.facts.exercises[exercise].name);
                let [old, new] = [earlier.computed_score, now.computed_score]
                    .map(|it| it.map_or(Status::NeedsReview.name().to_owned(), |it| it.to_string()));
                let decisions = mark.adjustment.as_ref().filter(|_| old != new);
                changes
                    .computed
                    .extend(decisions.map(|it| format!("{which}: {old} -> {new}, and {} by hand", it.score)));
                changes.marked.extend((is_marked && earlier.is_replaced_by(&now)).then_some(which));
            }
        }
        Ok(changes)
    }
}
