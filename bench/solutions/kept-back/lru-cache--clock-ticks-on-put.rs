//! Advances its clock only on a put, so gets between two puts tie.
//! Shown by `run` on: {"capacity": 2, "operations": [{"put": ["a", 1]}, {"put": ["b", 2]}, {"get": "b"}, {"get": "a"}, {"put": ["c", 3]}]}

use std::collections::BTreeMap;

pub struct Cache {
    capacity: usize,
    clock: u64,
    entries: BTreeMap<String, (i64, u64)>,
}

impl Cache {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, clock: 0, entries: BTreeMap::new() }
    }

    pub fn put(&mut self, key: String, value: i64) -> Option<String> {
        self.entries.insert(key, (value, self.clock + 1));
        self.clock += 2;
        if self.entries.len() <= self.capacity {
            return None;
        }
        let oldest = self.entries.iter().min_by_key(|(_, entry)| entry.1)?.0.clone();
        self.entries.remove(&oldest);
        Some(oldest)
    }

    pub fn get(&mut self, key: &str) -> Option<i64> {
        let entry = self.entries.get_mut(key)?;
        entry.1 = self.clock;
        Some(entry.0)
    }

    pub fn peek(&self, key: &str) -> Option<i64> {
        self.entries.get(key).map(|entry| entry.0)
    }
}
