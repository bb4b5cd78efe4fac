//! Tells files apart: by their bytes, by what an editor would show, and by what a compiler would make.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::text::{decode, with_lf};

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Gives a hash that an editor's change of line ends or byte-order mark leaves as it is.
pub fn content_hash(bytes: &[u8]) -> String {
    decode(bytes).map_or_else(|_| sha256(bytes), |text| sha256(with_lf(&text).as_bytes()))
}

/// Gives the content hash of the file at `path`, or `None` if it cannot be read.
pub fn content_hash_at(path: &Path) -> Option<String> {
    std::fs::read(path).ok().map(|bytes| content_hash(&bytes))
}

/// Hashes named sources, so that two sets which compile to the same code have the same hash.
pub fn of_sources<'a>(sources: impl Iterator<Item = (&'a String, &'a Vec<u8>)> + Clone) -> String {
    // The compiler reads either line end alike, but a program may include any file as bytes.
    let includes = sources.clone().any(|(_, bytes)| bytes.windows(8).any(|word| word == b"include_"));
    let hash = |bytes: &[u8]| match str::from_utf8(bytes) {
        Ok(source) if !includes => sha256(with_lf(source).as_bytes()),
        _ => sha256(bytes),
    };
    let hashes: Vec<_> = sources.map(|(name, bytes)| (name, hash(bytes))).collect();
    sha256(format!("{hashes:?}").as_bytes())
}

/// Hashes the names and the bytes of files, to notice a save. It is quick, and means nothing to another process.
pub fn quick_hash(paths: impl IntoIterator<Item = PathBuf>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for path in paths {
        std::fs::read(&path).ok().hash(&mut hasher);
        path.hash(&mut hasher);
    }
    hasher.finish()
}
