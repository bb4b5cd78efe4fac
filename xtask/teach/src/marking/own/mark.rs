//! What a student's own cases caught, and what they are worth.

use serde::{Deserialize, Serialize};

use super::trial::{Invalid, TriedCase};

#[derive(Default, Serialize, Deserialize)]
pub struct OwnMark {
    /// The share is from 0 to 1. Cases that need review have none.
    pub share: Option<f64>,
    pub(crate) sha256: Option<String>,
    /// These targets count as caught, and the others as missed.
    pub caught: Vec<String>,
    pub(crate) missed: Vec<String>,
    pub cases: Vec<TriedCase>,
    /// This tells staff why no case was run.
    pub note: String,
    /// Unclear work needs review for a reason that the student can mend.
    pub(crate) is_unclear: bool,
    /// This tells the student what became of each case.
    pub(crate) feedback: String,
    /// This tells the student what the targets were, once they can hand in no more.
    pub(crate) lessons: String,
}

impl OwnMark {
    pub(crate) fn invalid(&self) -> impl Iterator<Item = (&TriedCase, &Invalid)> {
        self.cases.iter().filter_map(|case| Some((case, case.invalid.as_ref()?)))
    }
}
