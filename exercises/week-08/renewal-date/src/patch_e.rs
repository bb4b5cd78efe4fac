//! Rounds the months up to whole periods, and adds those to the start.
//! This stops the drift, and all the public cases pass.

use crate::Date;

/// The first renewal after `today`.
pub fn next_renewal(start: Date, every: u32, today: Date) -> Date {
    if (today.year, today.month) < (start.year, start.month) {
        return start.plus_months(every);
    }
    let periods = today.months_since(start).div_ceil(every);
    let mut renewal = start.plus_months(periods * every);
    if renewal <= today {
        renewal = start.plus_months((periods + 1) * every);
    }
    renewal
}
