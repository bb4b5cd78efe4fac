use serde::Deserialize;

casebook::harness! {
    use split_bill::{candidate, first_pays, in_floats, repaired} as subject;

    fn split(total: u64, usage: Vec<u64>) { subject::split(total, &usage) }

    check adds_up = adds_up;
}

/// The part of the input that the check reads.
#[derive(Deserialize)]
struct Bill {
    total: i128,
}

/// However a bill is split, no cent appears or disappears.
fn adds_up(bill: Bill, shares: Vec<i128>) -> Vec<String> {
    let paid: i128 = shares.iter().sum();
    if paid == bill.total {
        return Vec::new();
    }
    vec![format!("the shares add up to {paid} cents, but the bill is {}", bill.total)]
}
