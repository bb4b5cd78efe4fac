use serde::Deserialize;

casebook::harness! {
    use split_bill::{
        candidate, first_pays, in_floats, narrow_sum, signed_product, largest_remainder, in_a_row, repaired
    } as subject;

    fn split(total: u64, usage: Vec<u64>) { subject::split(total, &usage) }

    check adds_up = adds_up;
    assume split = |bill: Bill| bill.usage.iter().any(|usage| *usage > 0);
}

/// The part of the input that the check reads.
#[derive(Deserialize)]
struct Bill {
    total: u64,
    usage: Vec<u64>,
}

/// However a bill is split, no cent appears or disappears.
fn adds_up(bill: Bill, shares: Vec<u64>) -> Vec<String> {
    match shares.into_iter().try_fold(bill.total, u64::checked_sub) {
        Some(0) => Vec::new(),
        Some(unpaid) => vec![format!("the shares leave {unpaid} of the bill's {} cents unpaid", bill.total)],
        None => vec![format!("the shares add up to more than the bill's {} cents", bill.total)],
    }
}
