//! Cuts after the last visible character, and keeps everything when there is none.
//! Shown by `shorten` on: {"title": "   News", "limit": 3}

pub fn shorten(title: &str, limit: usize) -> String {
    let chars: Vec<char> = title.chars().collect();
    if chars.len() <= limit {
        return title.to_string();
    }
    let head = &chars[..limit - 1];
    let end = head.iter().rposition(|c| !c.is_whitespace()).map_or(head.len(), |last| last + 1);
    let mut short: String = head[..end].iter().collect();
    short.push('…');
    short
}
