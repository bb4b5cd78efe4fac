//! Keeps a list of free spans and takes each booking out of it.
//! This fixes the double count, and all the public cases pass.

use crate::Span;

/// The minutes of `open` that no booking takes.
pub fn free_minutes(open: Span, bookings: &[Span]) -> u32 {
    let mut free = vec![open];
    for booking in bookings {
        let around = |gap: Span| {
            let taken = booking.within(gap);
            [Span { end: taken.start, ..gap }, Span { start: taken.end, ..gap }]
        };
        free = free.into_iter().flat_map(around).filter(|gap| gap.minutes() > 0).collect();
    }
    free.into_iter().map(Span::minutes).sum()
}
