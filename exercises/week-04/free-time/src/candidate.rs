use crate::Span;

/// The minutes of `open` that no booking takes.
pub fn free_minutes(open: Span, bookings: &[Span]) -> u32 {
    let booked: u32 = bookings.iter().map(|booking| booking.within(open).minutes()).sum();
    open.minutes().saturating_sub(booked)
}
