use crate::Date;

/// The days from a purchase to a request, unless the request comes first.
pub fn days_elapsed(purchase: Date, request: Date) -> Option<u32> {
    if request < purchase {
        return None;
    }
    let whole_years: u32 = (purchase.year..request.year).map(days_in_year).sum();
    Some(whole_years + day_of_year(Date { year: purchase.year, ..request }) - day_of_year(purchase))
}

fn day_of_year(date: Date) -> u32 {
    month_lengths(date.year).iter().take(date.month as usize - 1).sum::<u32>() + date.day
}

fn days_in_year(year: u32) -> u32 {
    month_lengths(year).iter().sum()
}

fn month_lengths(year: u32) -> [u32; 12] {
    let february = if is_leap(year) { 29 } else { 28 };
    [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
}

fn is_leap(year: u32) -> bool {
    year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))
}
