//! Sorts the bookings and adds up the time that each one takes.
//! This fixes the double count, and all the public cases pass.

use crate::Span;

/// The minutes of `open` that no booking takes.
pub fn free_minutes(open: Span, bookings: &[Span]) -> u32 {
    let mut sorted = bookings.to_vec();
    sorted.sort();
    let mut rest = open;
    let mut booked = 0;
    for booking in sorted {
        let taken = booking.within(rest);
        booked += taken.minutes();
        rest.start = taken.end;
    }
    open.minutes() - booked
}
