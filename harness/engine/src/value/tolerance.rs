//! Says how near two numbers have to be.

use super::Number;

/// How far a number may be from the expected one: within either bound.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tolerance {
    pub absolute: f64,
    /// A share of the expected number's size.
    pub relative: f64,
}

impl Tolerance {
    pub(super) fn allowance(self, expected: Number) -> f64 {
        self.absolute.max(self.relative * expected.to_f64().abs())
    }

    pub(super) fn is_zero(self) -> bool {
        self.absolute == 0.0 && self.relative == 0.0
    }

    pub(super) fn admits(self, expected: Number, actual: Number) -> bool {
        expected.order(actual).is_eq() || (!self.is_zero() && expected.distance(actual) <= self.allowance(expected))
    }
}
