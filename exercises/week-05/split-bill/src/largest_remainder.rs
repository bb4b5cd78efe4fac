use std::cmp::Reverse;

/// Each payer's share of `total` cents, in proportion to `usage`.
pub fn split(total: u64, usage: &[u64]) -> Vec<u64> {
    let all_usage: u128 = usage.iter().copied().map(u128::from).sum();
    let scaled = |used: u64| u128::from(total) * u128::from(used);
    // No share exceeds the total, so each fits in a u64 again.
    let mut shares: Vec<u64> = usage.iter().map(|&used| (scaled(used) / all_usage) as u64).collect();

    let left_over = total - shares.iter().sum::<u64>();
    let mut payers: Vec<_> = shares.iter_mut().zip(usage).collect();
    payers.sort_by_key(|&(_, &used)| Reverse(scaled(used) % all_usage));
    for (share, _) in payers.into_iter().take(left_over as usize) {
        *share += 1;
    }
    shares
}
