use crate::Span;

/// The minutes of `open` that no booking takes.
pub fn free_minutes(open: Span, bookings: &[Span]) -> u32 {
    let is_booked = |minute: &u32| bookings.iter().any(|booking| (booking.start..booking.end).contains(minute));
    (open.start..open.end).filter(|minute| !is_booked(minute)).count() as u32
}
