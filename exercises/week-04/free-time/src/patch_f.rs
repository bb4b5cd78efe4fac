//! Moves a clock through the ordered bookings and adds up the waits.
//! This fixes the double count, and all the public cases pass.

use std::collections::BTreeMap;

use crate::Span;

/// The minutes of `open` that no booking takes.
pub fn free_minutes(open: Span, bookings: &[Span]) -> u32 {
    let ends: BTreeMap<_, _> = bookings.iter().map(|booking| (booking.start, booking.end)).collect();
    let mut clock = open.start;
    let mut free = 0;
    for (start, end) in ends {
        free += start.min(open.end).saturating_sub(clock);
        clock = clock.max(end);
    }
    free + open.end.saturating_sub(clock)
}
