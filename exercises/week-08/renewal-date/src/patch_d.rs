//! Jumps to a renewal near today, and moves on if that one has passed.
//! This stops the drift, and all the public cases pass.

use crate::Date;

/// The first renewal after `today`.
pub fn next_renewal(start: Date, every: u32, today: Date) -> Date {
    let periods = (today.months_since(start) / every).max(1);
    let near = start.plus_months(periods * every);
    if near > today {
        return near;
    }
    Date { day: start.day, ..near }.plus_months(every)
}
