/// Each payer's share of `total` cents, in proportion to `usage`.
pub fn split(total: u64, usage: &[u64]) -> Vec<u64> {
    let all_usage: u64 = usage.iter().sum();
    usage.iter().map(|used| total * used / all_usage).collect()
}
