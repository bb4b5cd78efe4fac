//! One part of a mark, in the form that every score, page, sheet and record reads.

use serde::Serialize;

use super::failures::Failures;
use super::own::TriedCase;
use super::{Assessment, CaseResult, HiddenFailures, OwnMark, Status};

pub struct MarkPart<'a> {
    /// The student's feedback calls the part by this name.
    pub name: &'static str,
    /// The weights of a mark's parts add up to 1.
    pub(crate) weight: f64,
    /// A part that does not count is only recorded, as the repair is in an exercise of testing alone.
    pub(crate) counts: bool,
    /// The part earned this much of its weight, from 0 to 1. A part that needs review has no share.
    pub share: Option<f64>,
    /// A part that lost anything keeps the mark under full marks, however the score is rounded.
    pub(crate) falls_short: bool,
    pub status: Status,
    /// This tells staff why the part was not graded.
    pub note: String,
    /// This goes before the note, where the notes of all the parts are joined.
    pub(crate) note_label: &'static str,
    /// The note gives a reason for review that the student can mend.
    pub(crate) is_unclear: bool,
    /// The student may read this at once.
    pub(crate) feedback: &'a str,
    /// These follow the feedback.
    pub(crate) failures: Option<&'a Failures>,
    /// The student may read these two once they can hand in no more.
    pub(crate) lessons: &'a str,
    pub(crate) hidden_failures: Option<&'a HiddenFailures>,
    /// These are the course's cases by which the part was judged.
    pub cases: &'a [CaseResult],
    pub(crate) was_executed: bool,
    /// A stored record has this entry for the part, under this key.
    pub record: (&'static str, PartRecord<'a>),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum PartRecord<'a> {
    Cases(&'a [CaseResult]),
    OwnCases(OwnRecord<'a>),
}

#[derive(Serialize)]
pub struct OwnRecord<'a> {
    weight: f64,
    share: Option<f64>,
    sha256: Option<&'a str>,
    caught: &'a [String],
    missed: &'a [String],
    cases: &'a [TriedCase],
    note: &'a str,
}

impl<'a> MarkPart<'a> {
    /// With `reviews_compile_error`, code that does not compile waits for staff, and is no zero.
    pub fn repair(weight: f64, repair: &'a Assessment, reviews_compile_error: bool) -> Self {
        // Among very many points, a few lost ones can round away, so the cases are looked at too.
        let lost_points = repair.cases.iter().any(|case| !case.passed && case.points > 0.0);
        let mut part = Self {
            name: "The repair",
            weight,
            counts: weight > 0.0,
            share: repair.share,
            falls_short: lost_points || repair.share.is_some_and(|share| share < 1.0),
            status: repair.status,
            note: repair.note.clone(),
            note_label: "",
            is_unclear: repair.is_unclear,
            feedback: &repair.feedback,
            failures: Some(&repair.failures),
            lessons: "",
            hidden_failures: Some(&repair.hidden_failures),
            cases: &repair.cases,
            was_executed: !repair.cases.is_empty(),
            record: ("cases", PartRecord::Cases(&repair.cases)),
        };
        if reviews_compile_error && repair.status == Status::CompileError {
            part.status = Status::NeedsReview;
            part.share = None;
            part.note = format!("it does not compile: {}", repair.note);
        }
        part
    }

    pub fn own_cases(weight: f64, own: &'a OwnMark) -> Self {
        let status = match (own.share, &own.sha256) {
            (None, _) => Status::NeedsReview,
            (Some(_), Some(_)) => Status::Graded,
            (Some(_), None) => Status::Missing,
        };
        Self {
            name: "Your cases",
            weight,
            counts: true,
            share: own.share,
            falls_short: weight > 0.0 && own.share.is_some_and(|share| share < 1.0),
            status,
            note: own.note.clone(),
            note_label: "own cases: ",
            is_unclear: own.is_unclear,
            feedback: &own.feedback,
            failures: None,
            lessons: &own.lessons,
            hidden_failures: None,
            cases: &[],
            was_executed: !own.cases.is_empty(),
            record: (
                "own_cases",
                PartRecord::OwnCases(OwnRecord {
                    weight,
                    share: own.share,
                    sha256: own.sha256.as_deref(),
                    caught: &own.caught,
                    missed: &own.missed,
                    cases: &own.cases,
                    note: &own.note,
                }),
            ),
        }
    }

    /// Gives the feedback and the failures as one text.
    pub(crate) fn told(&self) -> String {
        self.feedback.to_owned() + &self.failures.map(Failures::in_full).unwrap_or_default()
    }

    /// Says whether a faster machine might have given the part more.
    pub(crate) fn rests_on_a_timeout(&self) -> bool {
        self.cases.iter().any(CaseResult::is_a_costly_timeout)
    }
}
