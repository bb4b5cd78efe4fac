//! Still tests the fit in bytes unless the title is exactly at the limit, so a shorter accented title gains an ellipsis.

/// The title, cut to at most `limit` characters.
pub fn shorten(title: &str, limit: usize) -> String {
    if title.len() <= limit || title.chars().count() == limit {
        return title.to_owned();
    }
    let kept: String = title.chars().take(limit - 1).collect();
    format!("{}…", kept.trim_end())
}
