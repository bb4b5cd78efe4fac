use refund_window::Date;

casebook::harness! {
    use refund_window::{candidate, every_fourth, no_centuries, one_calendar, repaired} as subject;

    fn days_elapsed(purchase: Date, request: Date) { subject::days_elapsed(purchase, request) }
}
