//! Walks month by month, and panics on a date that does not exist.

use crate::Date;

pub fn days_elapsed(purchase: Date, request: Date) -> Option<u32> {
    for date in [purchase, request] {
        assert!(date.day <= length(date.year, date.month), "no such date: {date:?}");
    }
    if purchase > request {
        return None;
    }
    let (mut year, mut month, mut days) = (purchase.year, purchase.month, request.day);
    while (year, month) != (request.year, request.month) {
        days += length(year, month);
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
    Some(days - purchase.day)
}

fn length(year: u32, month: u32) -> u32 {
    match month {
        4 | 6 | 9 | 11 => 30,
        2 if year % 400 == 0 || (year % 4 == 0 && year % 100 != 0) => 29,
        2 => 28,
        _ => 31,
    }
}
