//! Trims ASCII whitespace and two other spaces only.
//! Shown by `shorten` on: {"title": "ab\u2003cde", "limit": 4}

pub fn shorten(title: &str, limit: usize) -> String {
    let chars: Vec<char> = title.chars().collect();
    if chars.len() <= limit {
        return title.to_string();
    }
    let head: String = chars[..limit - 1].iter().collect();
    let mut short =
        head.trim_end_matches(|c: char| c.is_ascii_whitespace() || matches!(c, '\u{a0}' | '\u{3000}')).to_string();
    short.push('…');
    short
}
