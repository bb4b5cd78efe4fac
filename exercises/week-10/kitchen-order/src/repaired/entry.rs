//! The `NAME: AMOUNT` lines that all four files are made of.

use std::fs;
use std::path::Path;

use super::amount::Amount;
use super::error::{Error, Place, Problem};

#[derive(Debug, Clone)]
pub struct Entry {
    pub place: Place,
    pub name: String,
    pub amount: Amount,
}

impl Entry {
    pub fn parse(place: Place, text: &str) -> Result<Entry, Error> {
        let (name, amount) = text.split_once(':').ok_or(place.error(Problem::BadLine))?;
        let name = name.trim();
        if name.is_empty() {
            return Err(place.error(Problem::BadLine));
        }
        let amount = Amount::parse(amount.trim()).ok_or(place.error(Problem::BadAmount))?;
        Ok(Entry { place, name: name.to_owned(), amount })
    }

    /// A mistake on this line that concerns its name.
    pub fn error(&self, problem: fn(String) -> Problem) -> Error {
        self.place.error(problem(self.name.clone()))
    }
}

/// The lines of a file that hold more than a comment.
pub fn lines(folder: &Path, file: &'static str) -> Result<Vec<(Place, String)>, Error> {
    let text = fs::read_to_string(folder.join(file)).map_err(|error| Error::Unreadable(file, error.kind()))?;
    let mut lines = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let content = line.split_once('#').map_or(line, |(before, _)| before).trim();
        if !content.is_empty() {
            lines.push((Place { file, line: index + 1 }, content.to_owned()));
        }
    }
    Ok(lines)
}

/// A file in which every line is an entry.
pub fn read(folder: &Path, file: &'static str) -> Result<Vec<Entry>, Error> {
    lines(folder, file)?.iter().map(|(place, text)| Entry::parse(*place, text)).collect()
}
