use crate::Date;

/// The first renewal after `today`.
pub fn next_renewal(start: Date, every: u32, today: Date) -> Date {
    let mut months = every;
    while start.plus_months(months) <= today {
        months += every;
    }
    start.plus_months(months)
}
