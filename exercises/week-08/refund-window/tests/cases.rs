use refund_window::Date;
use serde::Deserialize;

casebook::harness! {
    use refund_window::{candidate, every_fourth, no_centuries, one_calendar, repaired} as subject;

    fn days_elapsed(purchase: Date, request: Date) { subject::days_elapsed(purchase, request) }

    assume days_elapsed = |input: Input| exists(input.purchase) && exists(input.request);
}

#[derive(Deserialize)]
struct Input {
    purchase: Date,
    request: Date,
}

fn exists(Date { year, month, day }: Date) -> bool {
    match (month, day) {
        (4 | 6 | 9 | 11, 31) | (2, 30 | 31) => false,
        (2, 29) => year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 }),
        _ => true,
    }
}
