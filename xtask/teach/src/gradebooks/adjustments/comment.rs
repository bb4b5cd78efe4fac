//! What staff write to a student, and the line of code that it may belong to.

use casebook_course::tree::Tree;
use casebook_engine::report::visible;
use casebook_engine::{hash, text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Comment {
    pub text: String,
    pub(crate) line: Option<Anchor>,
}

/// A line as it was when someone commented on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Anchor {
    /// This is a path from the course's root.
    pub(crate) file: String,
    /// The first line is 1.
    pub(crate) number: usize,
    pub(crate) code: String,
    file_sha256: String,
}

impl Anchor {
    pub(crate) fn at(sources: &Tree, file: &str, number: usize) -> Option<Self> {
        let lines = lines_of(sources, file);
        let code = lines.get(number.checked_sub(1)?)?.clone();
        Some(Self { file: file.to_owned(), number, code, file_sha256: hash_of(&lines) })
    }

    pub(crate) fn has_changed_in(&self, sources: &Tree) -> bool {
        hash_of(&lines_of(sources, &self.file)) != self.file_sha256
    }

    /// Finds the line's number in sources that may have changed. A line that is gone, or is there twice, has none.
    pub(crate) fn number_in(&self, sources: &Tree) -> Option<usize> {
        if !self.has_changed_in(sources) {
            return Some(self.number);
        }
        let bare = |line: &str| line.split_whitespace().collect::<String>();
        let lines = lines_of(sources, &self.file);
        let mut alike = lines.iter().zip(1..).filter(|(line, _)| bare(line) == bare(&self.code));
        alike.next().filter(|_| alike.next().is_none()).map(|(_, number)| number)
    }
}

/// Gives a source's lines as every page shows them. A file that is not there has none.
pub(crate) fn lines_of(sources: &Tree, path: &str) -> Vec<String> {
    let text = sources.get(path).map(|it| text::decode_lossy(it));
    text.unwrap_or_default().lines().map(visible::line).collect()
}

fn hash_of(lines: &[String]) -> String {
    hash::sha256(lines.join("\n").as_bytes())
}
