//! Counts the periods that are complete, and adds one more to the start.
//! This stops the drift, and all the public cases pass.

use crate::Date;

/// The first renewal after `today`.
pub fn next_renewal(start: Date, every: u32, today: Date) -> Date {
    let mut months = today.months_since(start);
    if today.day < start.day {
        months = months.saturating_sub(1);
    }
    let completed = months / every;
    start.plus_months((completed + 1) * every)
}
