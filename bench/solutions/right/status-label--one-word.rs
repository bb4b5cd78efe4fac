//! Requires exactly one word, and matches its bytes.

pub fn status_label(raw: &str) -> &'static str {
    let mut words = raw.split_whitespace();
    match (words.next().map(str::as_bytes), words.next()) {
        (Some([b'o' | b'O', b'k' | b'K']), None) => "passed",
        (Some([b'f' | b'F', b'a' | b'A', b'i' | b'I', b'l' | b'L']), None) => "failed",
        _ => "unknown",
    }
}
