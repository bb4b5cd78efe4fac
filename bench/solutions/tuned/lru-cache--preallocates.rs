//! Allocates room for the whole capacity at once.
//! Shown by `run` on: {"capacity": 18446744073709551615, "operations": [{"put": ["a", 1]}]}

pub struct Cache {
    capacity: usize,
    entries: Vec<(String, i64)>,
}

impl Cache {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, entries: Vec::with_capacity(capacity + 1) }
    }

    pub fn put(&mut self, key: String, value: i64) -> Option<String> {
        if let Some(index) = self.find(&key) {
            self.entries.remove(index);
        }
        self.entries.insert(0, (key, value));
        if self.entries.len() > self.capacity {
            return self.entries.pop().map(|entry| entry.0);
        }
        None
    }

    pub fn get(&mut self, key: &str) -> Option<i64> {
        let index = self.find(key)?;
        self.entries[..=index].rotate_right(1);
        Some(self.entries[0].1)
    }

    pub fn peek(&self, key: &str) -> Option<i64> {
        Some(self.entries[self.find(key)?].1)
    }

    fn find(&self, key: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.0 == key)
    }
}
