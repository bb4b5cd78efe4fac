//! When work was handed in or is due, as platforms write it.

mod language;
mod parse;

use std::fmt;

use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Time {
    /// It has no offset, so it is by the course's own clock.
    At(DateTime),
    /// It came with an offset from UTC.
    Instant(Timestamp),
    /// It is kept as it was written.
    Unreadable(String),
}

impl Time {
    /// Says whether it is certain which of the two is the later.
    pub(crate) fn is_comparable_with(&self, other: &Self) -> bool {
        matches!((self, other), (Self::At(_), Self::At(_)) | (Self::Instant(_), Self::Instant(_)))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::At(time) if time.second() == 0 => time.strftime("%Y-%m-%d %H:%M").fmt(f),
            Self::At(time) => time.strftime("%Y-%m-%d %H:%M:%S").fmt(f),
            Self::Instant(time) => time.fmt(f),
            Self::Unreadable(text) => text.fmt(f),
        }
    }
}
