//! Groups the entries by score, and lists the winners by name.

use std::collections::BTreeMap;

use crate::{Entry, Standing};

pub fn standings(entries: &[Entry]) -> Vec<Standing> {
    let mut buckets: BTreeMap<i32, Vec<String>> = BTreeMap::new();
    for entry in entries {
        buckets.entry(entry.score).or_default().push(entry.name.clone());
    }
    let mut rows = Vec::new();
    for names in buckets.into_values().rev() {
        let rank = rows.len() + 1;
        rows.extend(names.into_iter().map(|name| Standing { rank, name }));
    }
    rows
}

pub fn winners(entries: &[Entry], places: usize) -> Vec<String> {
    let ahead = |score| entries.iter().filter(|other| other.score > score).count();
    let mut names: Vec<String> =
        entries.iter().filter(|entry| ahead(entry.score) < places).map(|entry| entry.name.clone()).collect();
    names.sort();
    names
}
