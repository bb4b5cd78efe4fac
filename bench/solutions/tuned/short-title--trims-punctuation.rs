//! Also removes punctuation before the ellipsis.
//! Shown by `shorten` on: {"title": "Tea, cake", "limit": 5}

pub fn shorten(title: &str, limit: usize) -> String {
    let chars: Vec<char> = title.chars().collect();
    if chars.len() <= limit {
        return title.to_string();
    }
    let head: String = chars[..limit - 1].iter().collect();
    let mut short =
        head.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '.' | ';' | ':' | '-')).to_string();
    short.push('…');
    short
}
