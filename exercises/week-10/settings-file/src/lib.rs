//! Reads a server's settings. The contract is in `README.md`.

use std::fmt;

use serde::Serialize;

pub mod any_case;
pub mod ascii_spaces;
pub mod candidate;
pub mod cuts_comments;
pub mod empty_is_missing;
pub mod filtered_first;
pub mod last_line_only;
pub mod repaired;
pub mod unwrapped;

/// How the server is to run.
#[derive(Debug, Serialize)]
pub struct Settings {
    pub port: u16,
    pub retries: u8,
    pub read_only: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { port: 8080, retries: 3, read_only: false }
    }
}

/// Why a file was refused.
#[derive(Debug)]
pub enum SettingsError {
    NotASetting { line: usize },
    UnknownKey { line: usize, key: String },
    BadValue { line: usize, key: String },
}

impl fmt::Display for SettingsError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotASetting { line } => write!(out, "line {line}: expected key = value"),
            Self::UnknownKey { line, key } => write!(out, "line {line}: unknown key '{key}'"),
            Self::BadValue { line, key } => write!(out, "line {line}: bad value for '{key}'"),
        }
    }
}

impl std::error::Error for SettingsError {}
