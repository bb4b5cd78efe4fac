//! Sorts by the scores as `f32`.
//! Shown by `standings` on: [{"name": "A", "score": 16777216}, {"name": "B", "score": 16777217}]

use crate::{Entry, Standing};

pub fn standings(entries: &[Entry]) -> Vec<Standing> {
    let mut sorted: Vec<&Entry> = entries.iter().collect();
    sorted.sort_by(|a, b| (b.score as f32).total_cmp(&(a.score as f32)));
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
    standings(entries).into_iter().take_while(|row| row.rank <= places).map(|row| row.name).collect()
}
