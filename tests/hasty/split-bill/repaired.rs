//! Gives the leftover cents to the largest remainders, and not to the earliest payers whose share was rounded.

/// Each payer's share of `total` cents, in proportion to `usage`.
pub fn split(total: u64, usage: &[u64]) -> Vec<u64> {
    let all_usage: u128 = usage.iter().map(|&used| u128::from(used)).sum();
    let exact = |payer: usize| u128::from(total) * u128::from(usage[payer]);
    let mut shares: Vec<u64> = (0..usage.len()).map(|payer| (exact(payer) / all_usage) as u64).collect();
    let left = total - shares.iter().sum::<u64>();
    let mut payers: Vec<usize> = (0..usage.len()).collect();
    payers.sort_by_key(|&payer| std::cmp::Reverse(exact(payer) % all_usage));
    for payer in payers.into_iter().take(left as usize) {
        shares[payer] += 1;
    }
    shares
}
