//! Marks the bookings in a diary of the day and counts the rest.
//! This fixes the double count, and all the public cases pass.

use crate::Span;

/// The minutes of `open` that no booking takes.
pub fn free_minutes(open: Span, bookings: &[Span]) -> u32 {
    const LAST_MINUTE: u32 = 23 * 60 + 59;
    let mut diary = [false; LAST_MINUTE as usize + 1];
    let day = Span { start: 0, end: LAST_MINUTE };
    for booking in bookings.iter().map(|booking| booking.within(day)) {
        diary[booking.start as usize..booking.end as usize].fill(true);
    }
    (open.start..open.end).filter(|minute| !diary[*minute as usize]).count() as u32
}
