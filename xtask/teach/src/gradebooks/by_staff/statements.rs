//! The things that a marker says, as their file holds them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::gradebooks::adjustments::comment::Anchor;

/// One part of one piece of work.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PartOfWork {
    /// The work came in the name of this student or group.
    pub(crate) student: String,
    pub(crate) part: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GivenMark {
    /// The items change this score. Without it they change the grader's, or full marks.
    pub(crate) score: Option<f64>,
    pub(crate) items: BTreeSet<String>,
    pub(crate) out_of: f64,
    pub(crate) work_sha256: String,
    /// The mark adds to one that these others gave.
    pub(crate) with: BTreeSet<String>,
}

/// Two markers agree if they give the same, whatever else differs.
impl PartialEq for GivenMark {
    fn eq(&self, other: &Self) -> bool {
        self.score == other.score && self.items == other.items && self.out_of == other.out_of
    }
}

impl GivenMark {
    /// A plain "all is well" is not added to: an item after it says something else.
    pub(crate) fn adds_to(&self, other: &Self) -> bool {
        let has_it_all = self.score == other.score && self.items.is_superset(&other.items);
        self == other || (other.has_points() && has_it_all)
    }

    /// Without a score or an item, a mark means the same on any scale.
    pub(crate) fn has_points(&self) -> bool {
        self.score.is_some() || !self.items.is_empty()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GivenComment {
    pub(crate) student: String,
    /// A comment on the whole has none.
    pub(crate) part: Option<String>,
    pub(crate) line: Option<Anchor>,
    pub(crate) text: String,
}

/// What holds for one student, whatever their work.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Arrangement {
    pub(crate) extension_days: Option<f64>,
    pub(crate) days_late: Option<f64>,
    /// They share the work of this student.
    pub(crate) with: Option<String>,
}

/// The share of the class that one marker has taken on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Share {
    /// The class is dealt into `of` piles, and theirs is the `nth`, from 1.
    pub(crate) nth: usize,
    pub(crate) of: usize,
    /// Without a part, they mark every part.
    pub(crate) part: Option<String>,
}
