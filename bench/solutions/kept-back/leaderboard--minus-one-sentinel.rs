//! Starts with -1 as the previous score.
//! Shown by `standings` on: [{"name": "A", "score": -1}]

use crate::{Entry, Standing};

pub fn standings(entries: &[Entry]) -> Vec<Standing> {
    let mut sorted: Vec<&Entry> = entries.iter().collect();
    sorted.sort_by(|a, b| b.score.cmp(&a.score));
    let mut rows = Vec::new();
    let mut rank = 0;
    let mut previous = -1;
    for (index, entry) in sorted.into_iter().enumerate() {
        if previous != entry.score {
            rank = index + 1;
            previous = entry.score;
        }
        rows.push(Standing { rank, name: entry.name.clone() });
    }
    rows
}

pub fn winners(entries: &[Entry], places: usize) -> Vec<String> {
    standings(entries).into_iter().take_while(|row| row.rank <= places).map(|row| row.name).collect()
}
