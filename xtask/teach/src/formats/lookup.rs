//! An index, so that finding one student does not take a pass over the class.

use std::collections::HashMap;

/// Holds positions in some list, by key.
#[derive(Default)]
pub(crate) struct Lookup(HashMap<String, Vec<usize>>);

impl Lookup {
    /// Positions have to come in rising order. An empty key finds nothing.
    pub(crate) fn add(&mut self, key: String, position: usize) {
        if key.is_empty() {
            return;
        }
        let positions = self.0.entry(key).or_default();
        if positions.last() != Some(&position) {
            positions.push(position);
        }
    }

    pub(crate) fn get(&self, key: &str) -> &[usize] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
