//! The two ways in which files are told apart: by their bytes, and by what an editor would show.

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::text::{decode, with_lf};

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
