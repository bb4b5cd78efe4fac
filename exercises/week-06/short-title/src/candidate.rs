/// The title, cut to at most `limit` characters.
pub fn shorten(title: &str, limit: usize) -> String {
    if title.len() <= limit {
        return title.to_owned();
    }
    let kept = &title[..limit - 1];
    format!("{}…", kept.trim_end())
}
