//! Counts a leap day only in the purchase's year, and misses any in a later year.

use crate::Date;

const MONTH_LENGTHS: [u32; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/// The days from a purchase to a request, unless the request comes first.
pub fn days_elapsed(purchase: Date, request: Date) -> Option<u32> {
    if request < purchase {
        return None;
    }
    let whole_years = 365 * (request.year - purchase.year);
    let march = Date { year: purchase.year, month: 3, day: 1 };
    let leap_day = u32::from(is_leap(purchase.year) && purchase < march && march <= request);
    Some(whole_years + leap_day + day_of_year(request) - day_of_year(purchase))
}

fn day_of_year(date: Date) -> u32 {
    MONTH_LENGTHS.iter().take(date.month as usize - 1).sum::<u32>() + date.day
}

fn is_leap(year: u32) -> bool {
    year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))
}
