//! Puts the day back only after the loop, which still compares drifted dates with today and can skip a renewal.

use crate::Date;

/// The first renewal after `today`.
pub fn next_renewal(start: Date, every: u32, today: Date) -> Date {
    let mut renewal = start.plus_months(every);
    while renewal <= today {
        renewal = renewal.plus_months(every);
    }
    Date { day: start.day.min(renewal.month_length()), ..renewal }
}
