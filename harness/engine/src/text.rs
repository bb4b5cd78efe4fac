//! Reads the files that people save.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads the file's bytes, unless there are more than `limit`.
pub fn read_bytes(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let message = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// Finds the last place at or before byte `index` where `text` can be cut.
pub fn boundary_before(text: &str, index: usize) -> usize {
    (0..=index.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// Decodes bytes as UTF-8, or as what a byte-order mark announces.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = 1 + text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count();
        let message = format!("line {line} is not valid {}; save the file as UTF-8", encoding.name());
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    Ok(text.into_owned())
}

/// Does what [`decode`] does, but puts U+FFFD in the place of bytes that are no text.
pub fn decode_lossy(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub fn read(path: &Path, limit: usize) -> io::Result<String> {
    decode(&read_bytes(path, limit)?)
}

pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n")
}
