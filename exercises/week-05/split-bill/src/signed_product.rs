/// Each payer's share of `total` cents, in proportion to `usage`.
pub fn split(total: u64, usage: &[u64]) -> Vec<u64> {
    let all_usage: i128 = usage.iter().copied().map(i128::from).sum();
    let scaled = |used: u64| i128::from(total) * i128::from(used);
    // No share exceeds the total, so each fits in a u64 again.
    let mut shares: Vec<u64> = usage.iter().map(|&used| (scaled(used) / all_usage) as u64).collect();

    let left_over = total - shares.iter().sum::<u64>();
    let rounded = shares.iter_mut().zip(usage).filter(|&(_, &used)| scaled(used) % all_usage != 0);
    for (share, _) in rounded.take(left_over as usize) {
        *share += 1;
    }
    shares
}
