//! Numbers the days in years that start in March.

use crate::Date;

pub fn days_elapsed(purchase: Date, request: Date) -> Option<u32> {
    u32::try_from(serial(request) - serial(purchase)).ok()
}

fn serial(date: Date) -> i64 {
    let year = i64::from(date.year) - i64::from(date.month < 3);
    let month = (i64::from(date.month) + 9) % 12;
    365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + i64::from(date.day)
}
