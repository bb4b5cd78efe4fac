//! What is graded, what each part is worth, and the rules that bind the whole class.

mod read;
mod rubric;

use jiff::civil::DateTime;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use crate::formats::time::Time;
use crate::marking::{Mark, Reveal, rounded};

#[derive(Debug, Default, PartialEq)]
pub struct Assignment {
    /// The exercises come first, and then the parts that staff mark.
    pub parts: Vec<AssignmentPart>,
    pub due: Option<Due>,
    pub(crate) late: Option<Penalty>,
    pub reviews_compile_errors: bool,
    pub reveal: Reveal,
    /// Markers start with these items. The keys are like `answers/no-cause`.
    pub(crate) rubric: Vec<(String, RubricItem)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssignmentPart {
    pub name: String,
    pub max_score: f64,
    pub is_by_hand: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RubricItem {
    pub(crate) part: String,
    /// The student reads this.
    pub(crate) text: String,
    pub(crate) points: f64,
    /// The part was worth this when the item was written.
    pub(crate) out_of: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Due {
    pub time: DateTime,
    /// A time that has no offset of its own is taken to have this one.
    pub(crate) offset: Offset,
}

impl Due {
    pub(crate) fn on_its_clock(self, time: &Time) -> Option<DateTime> {
        match time {
            Time::At(time) => Some(*time),
            Time::Instant(instant) => Some(self.offset.to_datetime(*instant)),
            Time::Unreadable(_) => None,
        }
    }
}

/// The costs are shares of a student's total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Penalty {
    pub(crate) per_day: f64,
    pub(crate) at_most: f64,
    pub(crate) grace_minutes: u32,
}

impl Assignment {
    /// Makes the assignment that the command line alone describes.
    pub fn of_equal(exercises: &[&str], max_score: f64) -> Self {
        let part = |name: &&str| AssignmentPart { name: (*name).to_owned(), max_score, is_by_hand: false };
        Self { parts: exercises.iter().map(part).collect(), ..Self::default() }
    }

    /// Gives the `mark` for the exercise at this `position` its points, and the rule for code that does not compile.
    pub(crate) fn weigh(&self, position: usize, mark: &mut Mark) {
        mark.reviews_compile_error = self.reviews_compile_errors && !mark.is_untouched;
        mark.max_score = self.parts[position].max_score;
    }

    pub fn exercises(&self) -> Vec<&str> {
        self.parts.iter().filter(|part| !part.is_by_hand).map(|part| &*part.name).collect()
    }

    pub(crate) fn position(&self, part: &str) -> Option<usize> {
        self.parts.iter().position(|known| known.name == part)
    }

    pub fn max_score(&self) -> f64 {
        rounded(self.parts.iter().map(|part| part.max_score).sum())
    }
}
