//! Reading the files that people save.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

/// The file's bytes, unless there are more than `limit`.
pub fn read_bytes(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let message = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// UTF-8, or what a byte-order mark announces.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = 1 + text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count();
        let message = format!("line {line} is not valid {}; save the file as UTF-8", encoding.name());
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    Ok(text.into_owned())
}

pub fn read(path: &Path, limit: usize) -> io::Result<String> {
    decode(&read_bytes(path, limit)?)
}

pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n")
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A hash that an editor's change of line ends or byte-order mark leaves as it is.
pub fn content_hash(bytes: &[u8]) -> String {
    decode(bytes).map_or_else(|_| sha256(bytes), |text| sha256(with_lf(&text).as_bytes()))
}

/// There is none for a file that cannot be read.
pub fn content_hash_at(path: &Path) -> Option<String> {
    std::fs::read(path).ok().map(|bytes| content_hash(&bytes))
}

/// `path` from `root`, with `/` between its parts on every platform.
pub fn slash_path(root: &Path, path: &Path) -> String {
    match path.strip_prefix(root) {
        Ok(inside) => inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"),
        Err(_) => path.display().to_string(),
    }
}

/// Whether a file or folder of this name is an editor's or a file manager's by-product.
pub fn is_litter(name: &str) -> bool {
    if name == "Cargo.lock" {
        return false;
    }
    let name = name.to_ascii_lowercase();
    ["._", ".#", "~$", ".~", ".goutputstream"].iter().any(|start| name.starts_with(start))
        || (name.starts_with('#') && name.ends_with('#'))
        || [
            "~",
            ".bak",
            ".swp",
            ".swo",
            ".orig",
            ".rej",
            ".tmp",
            ".lock",
            "___jb_tmp___",
            "___jb_old___",
            "-swp",
            ".save",
            ":zone.identifier",
        ]
        .iter()
        .any(|end| name.ends_with(end))
        || ["__macosx", ".ds_store", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// The name among `known` that `name` was most likely meant to be.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    // Comparing takes quadratic time, and no misspelling is this long.
    let name = Some(name.to_lowercase()).filter(|name| name.len() < 200)?;
    let scored = known.iter().map(|known| (strsim::jaro_winkler(&name, &known.to_lowercase()), *known));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, known)| known)
}

/// The remedy for a name that is not among `known`.
pub fn suggest(name: &str, known: &[&str]) -> String {
    match nearest(name, known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None => format!("choose from `{}`", known.join("`, `")),
    }
}

/// `count` with its noun, as in "1 case" and "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
