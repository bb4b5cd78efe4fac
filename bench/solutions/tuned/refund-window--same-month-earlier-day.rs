//! Gives `None` when the month is the same and the day earlier, whatever the year.
//! Shown by `days_elapsed` on: {"purchase": "2023-05-20", "request": "2024-05-10"}

use crate::Date;

const BEFORE_MONTH: [u32; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];

pub fn days_elapsed(purchase: Date, request: Date) -> Option<u32> {
    if request.month == purchase.month && request.day < purchase.day {
        return None;
    }
    day_number(request).checked_sub(day_number(purchase))
}

fn day_number(date: Date) -> u32 {
    let years = date.year - 1;
    years * 365 + years / 4 - years / 100 + years / 400 + ordinal(date)
}

fn ordinal(date: Date) -> u32 {
    BEFORE_MONTH[date.month as usize - 1] + date.day + u32::from(date.month > 2 && leap(date.year))
}

fn leap(year: u32) -> bool {
    year % 400 == 0 || (year % 4 == 0 && year % 100 != 0)
}
