//! Rotates a fetched key to the back, which also refreshes every key that was older.

use std::collections::VecDeque;

/// Keeps the values that were used most recently.
pub struct Cache {
    capacity: usize,
    /// The next to be evicted is at the front.
    entries: VecDeque<(String, i64)>,
}

impl Cache {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, entries: VecDeque::new() }
    }

    /// Stores a value, and gives the key that was evicted, if any.
    pub fn put(&mut self, key: String, value: i64) -> Option<String> {
        self.remove(&key);
        self.entries.push_back((key, value));
        let evicted = if self.entries.len() > self.capacity { self.entries.pop_front() } else { None };
        evicted.map(|(key, _)| key)
    }

    /// Fetches a value for use.
    pub fn get(&mut self, key: &str) -> Option<i64> {
        let position = self.position(key)?;
        self.entries.rotate_left(position + 1);
        self.peek(key)
    }

    /// Looks at a value without using it.
    pub fn peek(&self, key: &str) -> Option<i64> {
        self.position(key).map(|position| self.entries[position].1)
    }

    fn remove(&mut self, key: &str) -> Option<(String, i64)> {
        self.entries.remove(self.position(key)?)
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.entries.iter().position(|(stored, _)| stored == key)
    }
}
