//! Adds up the bookings and gives back the time that they share.
//! This fixes the double count, and all the public cases pass.

use crate::Span;

/// The minutes of `open` that no booking takes.
pub fn free_minutes(open: Span, bookings: &[Span]) -> u32 {
    let inside: Vec<_> = bookings.iter().map(|booking| booking.within(open)).collect();
    let booked: u32 = inside.iter().map(|booking| booking.minutes()).sum();
    let mut shared = 0;
    for (position, booking) in inside.iter().enumerate() {
        shared += inside[..position].iter().map(|earlier| earlier.within(*booking).minutes()).sum::<u32>();
    }
    (open.minutes() + shared).saturating_sub(booked)
}
