//! Rounds up and takes cents back from the last payers; without usage, nobody pays.

pub fn split(total: u64, usage: &[u64]) -> Vec<u64> {
    let all: u128 = usage.iter().map(|&used| used as u128).sum();
    if all == 0 {
        return vec![0; usage.len()];
    }
    let products: Vec<u128> = usage.iter().map(|&used| used as u128 * total as u128).collect();
    let mut shares: Vec<u128> = products.iter().map(|product| product.div_ceil(all)).collect();
    let mut excess = shares.iter().sum::<u128>() - total as u128;
    for (share, product) in shares.iter_mut().zip(&products).rev() {
        if excess > 0 && product % all != 0 {
            *share -= 1;
            excess -= 1;
        }
    }
    shares.into_iter().map(|share| share as u64).collect()
}
