//! Gives one cent each to the first payers when there are fewer cents than payers.
//! Shown by `split` on: {"total": 2, "usage": [1, 1, 100]}

pub fn split(total: u64, usage: &[u64]) -> Vec<u64> {
    if total < usage.len() as u64 && !usage.contains(&0) {
        return (0..usage.len() as u64).map(|payer| u64::from(payer < total)).collect();
    }
    let all: u128 = usage.iter().map(|&used| used as u128).sum();
    let mut shares = Vec::new();
    let mut rounded = Vec::new();
    for &used in usage {
        let product = total as u128 * used as u128;
        shares.push((product / all) as u64);
        rounded.push(product % all != 0);
    }
    let mut left = total - shares.iter().sum::<u64>();
    for (share, rounded) in shares.iter_mut().zip(rounded) {
        if left > 0 && rounded {
            *share += 1;
            left -= 1;
        }
    }
    shares
}
