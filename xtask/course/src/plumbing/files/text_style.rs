//! Keeps the encoding and the line ends that a person saved a file with.

/// Encodes `text` as the byte-order mark of `model` announces, and adds that mark.
pub fn encoded_like(model: &[u8], text: &str) -> Vec<u8> {
    let marked = || std::iter::once(0xfeff).chain(text.encode_utf16());
    match model {
        [0xff, 0xfe, ..] => marked().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => format!("\u{feff}{text}").into(),
        _ => text.into(),
    }
}

/// Gives `text` the line ends that `model` has.
pub fn with_line_ends_of(model: &str, text: &str) -> String {
    let text = casebook_engine::text::with_lf(text);
    if model.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
}
