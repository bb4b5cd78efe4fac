//! What can go wrong, and how it is worded.

use std::{fmt, io};

#[derive(Debug)]
pub enum Error {
    Unreadable(&'static str, io::ErrorKind),
    Mistake(Place, Problem),
}

/// A line of a file, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    pub file: &'static str,
    pub line: usize,
}

#[derive(Debug)]
pub enum Problem {
    BadLine,
    BadAmount,
    Repeated(String),
    Unknown(String),
    WrongMeasure(String),
    NeedsItself(String),
    TooMuch(String),
}

impl Place {
    pub fn error(self, problem: Problem) -> Error {
        Error::Mistake(self, problem)
    }
}

impl Error {
    /// Whether something was looked for and is not there.
    pub fn is_absent(&self) -> bool {
        matches!(self, Error::Unreadable(_, io::ErrorKind::NotFound) | Error::Mistake(_, Problem::Unknown(_)))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Unreadable(file, _) => write!(f, "{file}: cannot be read"),
            Error::Mistake(Place { file, line }, problem) => write!(f, "{file}:{line}: {problem}"),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Problem::BadLine => write!(f, "bad line"),
            Problem::BadAmount => write!(f, "bad amount"),
            Problem::Repeated(name) => write!(f, "{name} is listed twice"),
            Problem::Unknown(name) => write!(f, "{name} is unknown"),
            Problem::WrongMeasure(name) => write!(f, "{name} has another measure"),
            Problem::NeedsItself(name) => write!(f, "{name} needs itself"),
            Problem::TooMuch(name) => write!(f, "too much {name}"),
        }
    }
}
