//! Says when a subscription is next renewed. The contract is in `README.md`.

use serde::{Deserialize, Serialize};

pub mod candidate;
pub mod patch_a;
pub mod patch_b;
pub mod patch_c;
pub mod patch_d;
pub mod patch_e;
pub mod patch_f;
pub mod repaired;

/// A day of the calendar, written `YYYY-MM-DD` in a table. Earlier dates compare as less.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String", into = "String")]
pub struct Date {
    pub year: u32,
    /// From 1, for January.
    pub month: u32,
    /// From 1.
    pub day: u32,
}

impl Date {
    /// The number of days in this date's month.
    pub fn month_length(self) -> u32 {
        match self.month {
            4 | 6 | 9 | 11 => 30,
            2 if self.year.is_multiple_of(if self.year.is_multiple_of(100) { 400 } else { 4 }) => 29,
            2 => 28,
            _ => 31,
        }
    }

    /// The same day so many months later, or the last day of that month if it has no such day.
    pub fn plus_months(self, months: u32) -> Self {
        let number = self.month_number() + months;
        let later = Self { year: number / 12, month: number % 12 + 1, day: self.day };
        Self { day: self.day.min(later.month_length()), ..later }
    }

    /// How many months this date's month comes after that of `other`, or 0 if it does not. The days play no part.
    pub fn months_since(self, other: Self) -> u32 {
        self.month_number().saturating_sub(other.month_number())
    }

    fn month_number(self) -> u32 {
        self.year * 12 + self.month - 1
    }
}

impl TryFrom<String> for Date {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parts: Result<Vec<u32>, _> = text.split('-').map(str::parse).collect();
        let Ok(&[year @ 1..=9999, month @ 1..=12, day]) = parts.as_deref() else {
            return Err(format!("{text:?} is not a date written YYYY-MM-DD"));
        };
        let date = Self { year, month, day };
        if (1..=date.month_length()).contains(&day) { Ok(date) } else { Err(format!("{text:?} does not exist")) }
    }
}

impl From<Date> for String {
    fn from(Date { year, month, day }: Date) -> Self {
        format!("{year:04}-{month:02}-{day:02}")
    }
}
