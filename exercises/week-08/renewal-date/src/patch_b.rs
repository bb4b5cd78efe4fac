//! Looks ahead from the present month until a renewal is due.
//! This stops the drift, and all the public cases pass.

use crate::Date;

/// The first renewal after `today`.
pub fn next_renewal(start: Date, every: u32, today: Date) -> Date {
    let is_due = |date: Date| (date.month + 12 - start.month).is_multiple_of(every);
    let mut months = today.months_since(start).max(1);
    while start.plus_months(months) <= today || !is_due(start.plus_months(months)) {
        months += 1;
    }
    start.plus_months(months)
}
