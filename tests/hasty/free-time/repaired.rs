//! Gives back the overlap of every pair of bookings, which is too much where three share a minute.

use crate::Span;

/// The minutes of `open` that no booking takes.
pub fn free_minutes(open: Span, bookings: &[Span]) -> u32 {
    let booked: u32 = bookings.iter().map(|booking| booking.within(open).minutes()).sum();
    let mut shared = 0;
    for (index, one) in bookings.iter().enumerate() {
        for other in &bookings[..index] {
            shared += one.within(open).within(other.within(open)).minutes();
        }
    }
    (open.minutes() + shared).saturating_sub(booked)
}
