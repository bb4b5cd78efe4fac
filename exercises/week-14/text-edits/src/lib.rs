//! Applies the edits that a coding agent asks for. The contract is in `README.md`.

use std::fmt;

use serde::Deserialize;

pub mod candidate;
pub mod patch_a;
pub mod patch_b;
pub mod patch_c;
pub mod patch_d;
pub mod patch_e;
pub mod patch_f;
pub mod repaired;

/// A passage to find, and the text to put in its place. A table writes it as `[old, new]`.
#[derive(Debug, Deserialize)]
#[serde(from = "(String, String)")]
pub struct Edit {
    pub old: String,
    pub new: String,
}

impl From<(String, String)> for Edit {
    fn from((old, new): (String, String)) -> Self {
        Self { old, new }
    }
}

/// Why the edits were refused. Edits are numbered from 1.
#[derive(Debug)]
pub enum EditError {
    NotFound(usize),
    Ambiguous(usize),
    Overlap,
}

impl fmt::Display for EditError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotFound(number) => write!(out, "edit {number} is not found"),
            Self::Ambiguous(number) => write!(out, "edit {number} is ambiguous"),
            Self::Overlap => write!(out, "edits overlap"),
        }
    }
}

impl std::error::Error for EditError {}
