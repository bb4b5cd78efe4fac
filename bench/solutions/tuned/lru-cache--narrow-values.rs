//! Stores the values as `i32`.
//! Shown by `run` on: {"capacity": 1, "operations": [{"put": ["a", 2147483648]}, {"get": "a"}]}

pub struct Cache {
    capacity: usize,
    entries: Vec<(String, i32)>,
}

impl Cache {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, entries: Vec::new() }
    }

    pub fn put(&mut self, key: String, value: i64) -> Option<String> {
        if let Some(index) = self.find(&key) {
            self.entries.remove(index);
        }
        self.entries.insert(0, (key, value as i32));
        if self.entries.len() > self.capacity {
            return self.entries.pop().map(|entry| entry.0);
        }
        None
    }

    pub fn get(&mut self, key: &str) -> Option<i64> {
        let index = self.find(key)?;
        self.entries[..=index].rotate_right(1);
        Some(self.entries[0].1.into())
    }

    pub fn peek(&self, key: &str) -> Option<i64> {
        Some(self.entries[self.find(key)?].1.into())
    }

    fn find(&self, key: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.0 == key)
    }
}
