//! Slices at a byte offset, and gives an empty title for a limit of 0.

pub fn shorten(title: &str, limit: usize) -> String {
    if limit == 0 {
        return String::new();
    }
    let mut rest = title.char_indices().skip(limit - 1);
    match (rest.next(), rest.next()) {
        (Some((cut, _)), Some(_)) => [title[..cut].trim_end(), "…"].concat(),
        _ => title.into(),
    }
}
