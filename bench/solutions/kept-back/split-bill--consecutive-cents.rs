//! Gives the odd cents to the first rounded payer and those right after.
//! Shown by `split` on: {"total": 3, "usage": [2, 3, 2, 2]}

pub fn split(total: u64, usage: &[u64]) -> Vec<u64> {
    let all: u128 = usage.iter().map(|&used| used as u128).sum();
    let mut shares = Vec::new();
    let mut rounded = Vec::new();
    for &used in usage {
        let product = total as u128 * used as u128;
        shares.push((product / all) as u64);
        rounded.push(product % all != 0);
    }
    let left = total - shares.iter().sum::<u64>();
    let first = rounded.iter().position(|&rounded| rounded).unwrap_or(0);
    for share in shares.iter_mut().skip(first).take(left as usize) {
        *share += 1;
    }
    shares
}
