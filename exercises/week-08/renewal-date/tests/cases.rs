use renewal_date::Date;
use serde::Deserialize;

casebook::harness! {
    use renewal_date::{candidate, patch_a, patch_b, patch_c, patch_d, patch_e, patch_f, repaired} as subject;
    proposals patch_a, patch_b, patch_c, patch_d, patch_e, patch_f;

    fn next_renewal(start: Date, every: u32, today: Date) { subject::next_renewal(start, every, today) }

    assume next_renewal = |input: Input| {
        (1..=12).contains(&input.every) && [input.start, input.today].iter().all(|date| (1900..=2999).contains(&date.year))
    };
}

#[derive(Deserialize)]
struct Input {
    start: Date,
    every: u32,
    today: Date,
}
