//! Takes 0 as the cutoff when there are fewer entries than places.
//! Shown by `winners` on: {"entries": [{"name": "A", "score": 5}, {"name": "B", "score": -1}], "places": 3}

use crate::{Entry, Standing};

pub fn standings(entries: &[Entry]) -> Vec<Standing> {
    let mut sorted: Vec<&Entry> = entries.iter().collect();
    sorted.sort_by(|a, b| b.score.cmp(&a.score));
    let mut rows = Vec::new();
    let mut rank = 0;
    let mut previous = None;
    for (index, entry) in sorted.into_iter().enumerate() {
        if previous != Some(entry.score) {
            rank = index + 1;
            previous = Some(entry.score);
        }
        rows.push(Standing { rank, name: entry.name.clone() });
    }
    rows
}

pub fn winners(entries: &[Entry], places: usize) -> Vec<String> {
    if places == 0 {
        return Vec::new();
    }
    let mut scores: Vec<i32> = entries.iter().map(|entry| entry.score).collect();
    scores.sort_unstable_by(|a, b| b.cmp(a));
    let cutoff = scores.get(places - 1).copied().unwrap_or(0);
    entries.iter().filter(|entry| entry.score >= cutoff).map(|entry| entry.name.clone()).collect()
}
