//! Gives a prize to every entry that has the name of a winner.
//! Shown by `winners` on: {"entries": [{"name": "A", "score": 5}, {"name": "A", "score": 1}], "places": 1}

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
    let rows = standings(entries);
    let wins = |name: &str| rows.iter().any(|row| row.name == name && row.rank <= places);
    entries.iter().filter(|entry| wins(&entry.name)).map(|entry| entry.name.clone()).collect()
}
