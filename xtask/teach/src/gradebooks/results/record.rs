//! The stored record of all that one mark rests on, which staff read.

use std::path::{Path, PathBuf};

use casebook_course::record::{Evidence, Hashes};
use casebook_engine::hash;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Graded;
use crate::formats::time::Time;
use crate::marking::{Adjustment, Change, MarkPart, Scoring, Status};
use crate::sandbox::Isolation;

#[derive(Serialize)]
pub(crate) struct Record<'a> {
    format: u32,
    student: String,
    exercise: &'a str,
    status: Status,
    score: Option<f64>,
    max_score: f64,
    late: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    handed_in: Option<String>,
    /// That time is outdated if it is from a gradebook that is older than the work.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_outdated_time: bool,
    /// This is the score before any adjustment.
    computed_score: Option<f64>,
    adjustment: Option<&'a Adjustment>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    changes: &'a [Change],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    marked_by: &'a [String],
    /// This names the student or the group whose work it is, if that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    shares: Option<String>,
    note: String,
    /// The student changed these handed-out files, and grading left them out.
    edited: &'a [String],
    /// The work came as this file, whose name is not the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    handed_in_as: Option<&'a str>,
    evidence: Evidence,
    scoring: Scoring,
    scoring_rule: &'static str,
    toolchain: &'a str,
    sandbox: Isolation,
    submission_sha256: Hashes,
    /// Each copy of the written answers has a hash.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    answers_sha256: Vec<String>,
    /// These are the hashes of the other files that came, in which the answers may be.
    others_sha256: &'a [String],
    /// The submission was built among these sources of the instructor's.
    frame_sha256: &'a Hashes,
    tables_sha256: &'a Hashes,
    #[serde(flatten)]
    parts: Parts<'a>,
}

/// Each part of the mark adds one key to the record.
struct Parts<'a>(Vec<MarkPart<'a>>);

impl Serialize for Parts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for MarkPart { record: (key, entry), .. } in &self.0 {
            map.serialize_entry(key, entry)?;
        }
        map.end()
    }
}

impl<'a> Record<'a> {
    pub(crate) fn of(graded: &'a Graded, row: usize, at: usize) -> Self {
        let facts = &graded.marks.facts;
        let exercise = &facts.exercises[at];
        let total = &graded.totals[row];
        let mark = &graded.marks.rows[row].1[at];
        let parts = mark.all_parts();
        let student = total.student;
        Self {
            format: 1,
            student: student.identity.label(),
            exercise: &exercise.name,
            status: mark.status(),
            score: mark.score(),
            max_score: mark.max_score,
            late: total.lateness.is_late(),
            handed_in: student.time.as_ref().filter(|time| !matches!(time, Time::Unreadable(_))).map(Time::to_string),
            has_outdated_time: total.has_outdated_time,
            computed_score: mark.computed_score(),
            adjustment: mark.adjustment.as_ref(),
            changes: &mark.changes,
            marked_by: &total.decisions.parts[at].markers,
            shares: student.shares.as_ref().map(|shared| shared.from.label()),
            note: mark.note(),
            edited: &mark.edited,
            handed_in_as: mark.renamed.as_deref(),
            evidence: if parts.iter().all(|part| !part.was_executed) { Evidence::None } else { Evidence::Executed },
            scoring: facts.scoring,
            scoring_rule: facts.scoring.rule(),
            toolchain: &exercise.toolchain,
            sandbox: facts.isolation,
            submission_sha256: mark.sources.iter().map(|(path, bytes)| (path.clone(), hash::sha256(bytes))).collect(),
            answers_sha256: mark.written.answers.iter().map(|(_, text)| hash::sha256(text.as_bytes())).collect(),
            others_sha256: &mark.written.others_sha256,
            frame_sha256: &exercise.frame_sha256,
            tables_sha256: &exercise.tables_sha256,
            parts: Parts(parts),
        }
    }
}

pub(crate) fn path(results: &Path, exercise: &str, file_name: &str) -> PathBuf {
    results.join("records").join(exercise).join(format!("{file_name}.json"))
}
