/// The title, cut to at most `limit` characters.
pub fn shorten(title: &str, limit: usize) -> String {
    if title.chars().count() <= limit {
        return title.to_owned();
    }
    let kept: String = title.chars().take(limit - 1).collect();
    format!("{}…", kept.trim())
}
