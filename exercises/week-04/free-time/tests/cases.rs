use free_time::Span;
use serde::Deserialize;

casebook::harness! {
    use free_time::{candidate, patch_a, patch_b, patch_c, patch_d, patch_e, patch_f, repaired} as subject;
    proposals patch_a, patch_b, patch_c, patch_d, patch_e, patch_f;

    fn free_minutes(open: Span, bookings: Vec<Span>) { subject::free_minutes(open, &bookings) }

    assume free_minutes = |input: Input| input.bookings.iter().chain([&input.open]).all(is_in_one_day);
}

#[derive(Deserialize)]
struct Input {
    open: Span,
    bookings: Vec<Span>,
}

fn is_in_one_day(span: &Span) -> bool {
    span.start <= span.end && span.end <= 24 * 60
}
