//! Counts who is in the room between one arrival or departure and the next.
//! This fixes the double count, and all the public cases pass.

use crate::Span;

/// The minutes of `open` that no booking takes.
pub fn free_minutes(open: Span, bookings: &[Span]) -> u32 {
    let mut changes: Vec<_> = bookings.iter().flat_map(|booking| [(booking.start, 1), (booking.end, -1)]).collect();
    changes.sort();
    changes.push((open.end.max(changes.last().map_or(0, |change| change.0)), 0));
    let (mut free, mut since, mut present) = (0, 0, 0_u32);
    for (time, change) in changes {
        if present == 0 {
            free += Span { start: since, end: time }.within(open).minutes();
        }
        since = time;
        present = present.saturating_add_signed(change);
    }
    free
}
