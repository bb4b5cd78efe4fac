/// Each payer's share of `total` cents, in proportion to `usage`.
pub fn split(total: u64, usage: &[u64]) -> Vec<u64> {
    let all_usage: f64 = usage.iter().map(|&used| used as f64).sum();
    let exact: Vec<f64> = usage.iter().map(|&used| total as f64 * used as f64 / all_usage).collect();
    let mut shares: Vec<u64> = exact.iter().map(|&share| share as u64).collect();

    let left_over = shares.iter().fold(total, |left, &share| left.saturating_sub(share));
    let rounded = shares.iter_mut().zip(exact).filter(|(_, exact)| exact.fract() > 0.0);
    for (share, _) in rounded.take(left_over as usize) {
        *share += 1;
    }
    shares
}
