//! Halves every usage until the sum fits a `u64`.
//! Shown by `split` on: {"total": 18446744073709551615, "usage": [1, 18446744073709551615]}

pub fn split(total: u64, usage: &[u64]) -> Vec<u64> {
    let mut usage = usage.to_vec();
    let all = loop {
        match usage.iter().try_fold(0u64, |sum, &used| sum.checked_add(used)) {
            Some(sum) => break sum as u128,
            None => usage.iter_mut().for_each(|used| *used /= 2),
        }
    };
    let mut shares = Vec::new();
    let mut rounded = Vec::new();
    for used in usage {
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
