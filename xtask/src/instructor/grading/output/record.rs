//! For staff: all that one mark rests on.

use serde::Serialize;

use crate::instructor::grading::adjust::Adjustment;
use crate::instructor::grading::intake::Student;
use crate::instructor::grading::marking::{CaseResult, Grader, Marker, OwnMark, Scoring, Status};
use crate::instructor::grading::marks::Mark;
use crate::instructor::sandbox::Isolation;
use crate::record::{Evidence, Hashes};
use crate::tree;

#[derive(Serialize)]
pub struct Record<'a> {
    format: u32,
    student: String,
    exercise: &'a str,
    status: Status,
    score: Option<f64>,
    max_score: f64,
    late: bool,
    /// Before any adjustment.
    computed_score: Option<f64>,
    adjustment: Option<&'a Adjustment>,
    note: String,
    /// The handed-out files that the student changed, and that grading left out.
    edited: &'a [String],
    evidence: Evidence,
    scoring: Scoring,
    scoring_rule: &'static str,
    toolchain: &'a str,
    sandbox: Isolation,
    submission_sha256: &'a Hashes,
    /// The instructor's sources that it was built among.
    frame_sha256: Hashes,
    tables_sha256: &'a Hashes,
    cases: &'a [CaseResult],
    #[serde(skip_serializing_if = "Option::is_none")]
    own_cases: Option<OwnCases<'a>>,
}

#[derive(Serialize)]
struct OwnCases<'a> {
    /// Of the exercise's mark.
    weight: f64,
    #[serde(flatten)]
    mark: &'a OwnMark,
}

impl<'a> Record<'a> {
    pub fn of(grader: &'a Grader, student: &Student, marker: &'a Marker, mark: &'a Mark) -> Self {
        let assessment = &mark.assessment;
        Self {
            format: 1,
            student: student.identity.label(),
            exercise: marker.entry.name(),
            status: mark.status(),
            score: mark.score(),
            max_score: mark.max_score,
            late: student.is_late,
            computed_score: mark.computed_score(),
            adjustment: mark.adjustment.as_ref(),
            note: mark.note(),
            edited: &mark.edited,
            evidence: if assessment.cases.is_empty() && mark.own.iter().all(|(_, own)| own.cases.is_empty()) {
                Evidence::None
            } else {
                Evidence::Executed
            },
            scoring: grader.scale.scoring,
            scoring_rule: grader.scale.scoring.rule(),
            toolchain: &grader.sandbox.toolchain.version,
            sandbox: grader.sandbox.isolation,
            submission_sha256: &mark.sources,
            frame_sha256: tree::content_hashes(&marker.kit.frame),
            tables_sha256: &marker.table_hashes,
            cases: &assessment.cases,
            own_cases: mark.own.as_ref().map(|(weight, mark)| OwnCases { weight: *weight, mark }),
        }
    }
}
