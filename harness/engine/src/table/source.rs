//! Keeps the text of a table or a fixture, so that an error can point into it.

use std::sync::{Arc, OnceLock};

use crate::value::Span;

/// A file's text, and its path from the root.
#[derive(Debug)]
pub struct Source {
    pub path: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(path: String, text: String) -> Arc<Self> {
        Arc::new(Self { path, text, line_starts: OnceLock::new() })
    }

    /// Gives the number, from 1, and the extent of the line that holds `offset`.
    pub fn line_at(&self, offset: usize) -> (usize, Span) {
        let starts = self
            .line_starts
            .get_or_init(|| std::iter::once(0).chain(self.text.match_indices('\n').map(|(end, _)| end + 1)).collect());
        let number = starts.partition_point(|&start| start <= offset);
        let start = starts[number - 1];
        let end = starts.get(number).copied().unwrap_or(self.text.len());
        (number, start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }
}
