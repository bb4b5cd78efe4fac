//! Lists the winners in the order of entry, by a cutoff score.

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
    let cutoff = scores.get(places - 1).copied().unwrap_or(i32::MIN);
    entries.iter().filter(|entry| entry.score >= cutoff).map(|entry| entry.name.clone()).collect()
}
