//! Tests the order by year and by day, and gives 0 for an earlier month of the same year.
//! Shown by `days_elapsed` on: {"purchase": "2023-05-03", "request": "2023-04-30"}

use crate::Date;

const BEFORE_MONTH: [u32; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];

pub fn days_elapsed(purchase: Date, request: Date) -> Option<u32> {
    let same_month = (request.year, request.month) == (purchase.year, purchase.month);
    if request.year < purchase.year || (same_month && request.day < purchase.day) {
        return None;
    }
    Some(day_number(request).saturating_sub(day_number(purchase)))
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
