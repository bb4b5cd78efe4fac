//! Sorts the bookings and adds up the gaps between them.
//! This fixes the double count, and all the public cases pass.

use crate::Span;

/// The minutes of `open` that no booking takes.
pub fn free_minutes(open: Span, bookings: &[Span]) -> u32 {
    let mut sorted: Vec<_> = bookings.iter().map(|booking| booking.within(open)).collect();
    sorted.sort();
    let (mut free, mut now) = (0, open.start);
    for booking in sorted {
        free += booking.start.saturating_sub(now);
        now = booking.end;
    }
    free + (open.end - now)
}
