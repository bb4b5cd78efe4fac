//! Stamps each use in a hash map, and evicts the lowest stamp.

use std::collections::HashMap;

pub struct Cache {
    capacity: usize,
    clock: u64,
    entries: HashMap<String, (i64, u64)>,
}

impl Cache {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, clock: 0, entries: HashMap::new() }
    }

    pub fn put(&mut self, key: String, value: i64) -> Option<String> {
        self.clock += 1;
        self.entries.insert(key, (value, self.clock));
        if self.entries.len() <= self.capacity {
            return None;
        }
        let oldest = self.entries.iter().min_by_key(|(_, entry)| entry.1)?.0.clone();
        self.entries.remove(&oldest);
        Some(oldest)
    }

    pub fn get(&mut self, key: &str) -> Option<i64> {
        let entry = self.entries.get_mut(key)?;
        self.clock += 1;
        entry.1 = self.clock;
        Some(entry.0)
    }

    pub fn peek(&self, key: &str) -> Option<i64> {
        self.entries.get(key).map(|entry| entry.0)
    }
}
