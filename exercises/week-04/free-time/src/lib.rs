//! Says how long a room is free. The contract is in `README.md`.

use serde::Deserialize;

pub mod candidate;
pub mod patch_a;
pub mod patch_b;
pub mod patch_c;
pub mod patch_d;
pub mod patch_e;
pub mod patch_f;
pub mod repaired;

/// Minutes after midnight, from `start` up to but not including `end`. A table writes it as `[start, end]`.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(from = "(u32, u32)")]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl From<(u32, u32)> for Span {
    fn from((start, end): (u32, u32)) -> Self {
        Self { start, end }
    }
}

impl Span {
    pub fn minutes(self) -> u32 {
        self.end - self.start
    }

    /// The part of it that lies within `other`, which may be empty.
    pub fn within(self, other: Self) -> Self {
        Self { start: self.start.clamp(other.start, other.end), end: self.end.clamp(other.start, other.end) }
    }
}
