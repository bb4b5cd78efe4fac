//! Counts the leap days of the years in between from how many years there are.
//! Shown by `days_elapsed` on: {"purchase": "2023-06-01", "request": "2025-06-01"}

use crate::Date;

const BEFORE_MONTH: [u32; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];

pub fn days_elapsed(purchase: Date, request: Date) -> Option<u32> {
    if request < purchase {
        return None;
    }
    if request.year == purchase.year {
        return Some(ordinal(request) - ordinal(purchase));
    }
    let rest = 365 + u32::from(leap(purchase.year)) - ordinal(purchase);
    let years = request.year - purchase.year - 1;
    Some(rest + years * 365 + years / 4 - years / 100 + years / 400 + ordinal(request))
}

fn ordinal(date: Date) -> u32 {
    BEFORE_MONTH[date.month as usize - 1] + date.day + u32::from(date.month > 2 && leap(date.year))
}

fn leap(year: u32) -> bool {
    year % 400 == 0 || (year % 4 == 0 && year % 100 != 0)
}
