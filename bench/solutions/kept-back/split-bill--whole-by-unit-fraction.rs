//! Takes a share for whole only when the usage is one n-th of all and n divides the total.
//! Shown by `split` on: {"total": 5, "usage": [4, 3, 3]}

pub fn split(total: u64, usage: &[u64]) -> Vec<u64> {
    let all: u128 = usage.iter().map(|&used| used as u128).sum();
    let mut shares = Vec::new();
    let mut rounded = Vec::new();
    for &used in usage {
        let product = total as u128 * used as u128;
        shares.push((product / all) as u64);
        let whole = product == 0 || (all % used as u128 == 0 && total as u128 % (all / used as u128) == 0);
        rounded.push(!whole);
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
