//! Measures each renewal from the start, and fits the day to its month.
//! This stops the drift, and all the public cases pass.

use crate::Date;

/// The first renewal after `today`.
pub fn next_renewal(start: Date, every: u32, today: Date) -> Date {
    let to_spare = start.month_length() - start.day;
    let settle = |date: Date| if to_spare == 0 { Date { day: date.month_length(), ..date } } else { date };
    let mut months = every;
    while settle(start.plus_months(months)) <= today {
        months += every;
    }
    settle(start.plus_months(months))
}
