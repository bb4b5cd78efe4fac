//! What became of a piece of work, as every result names it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Graded,
    CompileError,
    Missing,
    NeedsReview,
}

impl Status {
    /// Counts the statuses, as in "12 graded, 1 missing".
    pub fn tally(statuses: impl Iterator<Item = Self> + Clone) -> String {
        let all = [Self::Graded, Self::CompileError, Self::Missing, Self::NeedsReview];
        let counts = all.map(|status| (statuses.clone().filter(|other| *other == status).count(), status.name()));
        let counts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, name)| format!("{count} {name}"));
        counts.collect::<Vec<_>>().join(", ")
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Graded => "graded",
            Self::CompileError => "compile-error",
            Self::Missing => "missing",
            Self::NeedsReview => "needs-review",
        }
    }
}
