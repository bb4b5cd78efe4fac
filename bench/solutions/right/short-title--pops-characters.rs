//! Pops characters from the end, and takes a limit of 0 for 1.

pub fn shorten(title: &str, limit: usize) -> String {
    let limit = limit.max(1);
    let mut chars: Vec<char> = title.chars().collect();
    if chars.len() > limit {
        while chars.len() >= limit || chars.last().is_some_and(|c| c.is_whitespace()) {
            chars.pop();
        }
        chars.push('…');
    }
    chars.into_iter().collect()
}
