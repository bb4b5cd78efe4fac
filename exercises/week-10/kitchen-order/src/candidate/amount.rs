//! Weights, volumes and counts, kept as whole grams, millilitres and pieces.

use std::fmt;

/// The most that one line may ask for. It keeps the arithmetic far from overflow.
const MOST: u64 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    Weight,
    Volume,
    Count,
}

#[derive(Debug, Clone, Copy)]
pub struct Amount {
    pub size: u64,
    pub measure: Measure,
}

impl Amount {
    fn new(size: u64, measure: Measure) -> Option<Amount> {
        (1..=MOST).contains(&size).then_some(Amount { size, measure })
    }

    /// Reads `250 g`, `2 l` or `12`.
    pub fn parse(text: &str) -> Option<Amount> {
        let (digits, unit) = text.split_once(' ').unwrap_or((text, ""));
        let (factor, measure) = match unit {
            "g" => (1, Measure::Weight),
            "kg" => (1000, Measure::Weight),
            "ml" => (1, Measure::Volume),
            "l" => (1000, Measure::Volume),
            "" => (1, Measure::Count),
            _ => return None,
        };
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let number: u64 = digits.parse().ok()?;
        Amount::new(number.checked_mul(factor)?, measure)
    }

    /// What this amount becomes when a recipe that makes `batch` has to make `wanted`.
    pub fn scaled(self, wanted: Amount, batch: Amount) -> Option<Amount> {
        Amount::new((self.size * wanted.size).div_ceil(batch.size), self.measure)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (small, large) = match self.measure {
            Measure::Weight => ("g", "kg"),
            Measure::Volume => ("ml", "l"),
            Measure::Count => return write!(f, "{}", self.size),
        };
        if self.size.is_multiple_of(1000) {
            write!(f, "{} {large}", self.size / 1000)
        } else {
            write!(f, "{} {small}", self.size)
        }
    }
}
