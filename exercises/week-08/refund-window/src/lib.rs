//! Counts the days between a purchase and a refund request. The contract is in `README.md`.

use serde::Deserialize;

pub mod candidate;
pub mod every_fourth;
pub mod no_centuries;
pub mod one_calendar;
pub mod repaired;

/// A day of the calendar, written `YYYY-MM-DD` in a table. Earlier dates compare as less.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct Date {
    pub year: u32,
    /// From 1, for January.
    pub month: u32,
    /// From 1.
    pub day: u32,
}

impl TryFrom<String> for Date {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parts: Result<Vec<u32>, _> = text.split('-').map(str::parse).collect();
        match parts.as_deref() {
            Ok(&[year @ 1..=9999, month @ 1..=12, day @ 1..=31]) => Ok(Self { year, month, day }),
            _ => Err(format!("{text:?} is not a date written YYYY-MM-DD")),
        }
    }
}
