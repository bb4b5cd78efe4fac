//! Adds no ellipsis when the kept part ends with one.
//! Shown by `shorten` on: {"title": "So\u2026 what", "limit": 4}

pub fn shorten(title: &str, limit: usize) -> String {
    let chars: Vec<char> = title.chars().collect();
    if chars.len() <= limit {
        return title.to_string();
    }
    let head: String = chars[..limit - 1].iter().collect();
    let mut short = head.trim_end().to_string();
    if !short.ends_with('…') {
        short.push('…');
    }
    short
}
