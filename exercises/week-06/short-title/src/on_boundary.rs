/// The title, cut to at most `limit` characters.
pub fn shorten(title: &str, limit: usize) -> String {
    if title.len() <= limit {
        return title.to_owned();
    }
    let end = (0..limit).rfind(|&end| title.is_char_boundary(end)).unwrap_or(0);
    let kept = &title[..end];
    format!("{}…", kept.trim_end())
}
