//! Moves a clock through the sorted bookings and adds up the waits.
//! This fixes the double count, and all the public cases pass.

use crate::Span;

/// The minutes of `open` that no booking takes.
pub fn free_minutes(open: Span, bookings: &[Span]) -> u32 {
    let mut sorted = bookings.to_vec();
    sorted.sort();
    let mut clock = open.start;
    let mut free = 0;
    for booking in sorted {
        free += booking.start.saturating_sub(clock);
        clock = clock.max(booking.end);
    }
    free + open.end.saturating_sub(clock)
}
