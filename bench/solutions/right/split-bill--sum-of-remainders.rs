//! Gets the odd cents from the sum of the remainders, and refuses a list without usage.

pub fn split(total: u64, usage: &[u64]) -> Vec<u64> {
    let all = usage.iter().fold(0u128, |sum, &used| sum + u128::from(used));
    assert!(all > 0, "nobody used anything");
    let parts: Vec<(u128, u128)> = usage
        .iter()
        .map(|&used| u128::from(used) * u128::from(total))
        .map(|product| (product / all, product % all))
        .collect();
    let mut odd = parts.iter().map(|part| part.1).sum::<u128>() / all;
    parts
        .into_iter()
        .map(|(whole, rest)| {
            let extra = u128::from(rest > 0 && odd > 0);
            odd -= extra;
            (whole + extra) as u64
        })
        .collect()
}
