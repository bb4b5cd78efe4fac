use serde::{Deserialize, Serialize};

casebook::harness! {
    use lru_cache::{
        candidate, in_place, swapped, lazy_put, only_when_full, first_get_only, room_first, reserves_room, repaired
    } as subject;

    fn run(capacity: usize, operations: Vec<Operation>) {
        let mut cache = subject::Cache::new(capacity);
        let apply = |operation| match operation {
            Operation::Put(key, value) => Reply::Evicted(cache.put(key, value)),
            Operation::Get(key) => Reply::Value(cache.get(&key)),
            Operation::Peek(key) => Reply::Value(cache.peek(&key)),
        };
        operations.into_iter().map(apply).collect::<Vec<_>>()
    }
}

/// One call on the cache.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Operation {
    Put(String, i64),
    Get(String),
    Peek(String),
}

/// What that call gave.
#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Evicted(Option<String>),
    Value(Option<i64>),
}
