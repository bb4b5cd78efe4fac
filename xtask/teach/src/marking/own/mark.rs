//! What a student's own cases caught, and what they are worth.

use serde::Serialize;

use super::trial::{Invalid, Tried};

#[derive(Default, Serialize)]
pub struct OwnMark {
    /// From 0 to 1. Cases that need review have none.
    pub share: Option<f64>,
    pub sha256: Option<String>,
    /// The targets that count as caught, and the others.
    pub caught: Vec<String>,
    pub missed: Vec<String>,
    pub cases: Vec<Tried>,
    /// For staff: why no case was run.
    pub note: String,
    /// Whether it needs review for a reason that the student can mend.
    #[serde(skip)]
    pub is_unclear: bool,
    /// For the student: what became of each case.
    #[serde(skip)]
    pub feedback: String,
    /// For the student, once they can hand in no more: what the targets were.
    #[serde(skip)]
    pub lessons: String,
}

impl OwnMark {
    pub fn invalid(&self) -> impl Iterator<Item = (&Tried, &Invalid)> {
        self.cases.iter().filter_map(|case| Some((case, case.invalid.as_ref()?)))
    }
}
