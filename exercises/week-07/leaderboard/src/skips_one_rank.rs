use std::cmp::Reverse;

use crate::{Entry, Standing};

/// The leaderboard, from the top.
pub fn standings(entries: &[Entry]) -> Vec<Standing> {
    let mut sorted = entries.to_vec();
    sorted.sort_by_key(|entry| Reverse(entry.score));
    let (mut rows, mut rank) = (Vec::new(), 1);
    for tied in sorted.chunk_by(|a, b| a.score == b.score) {
        rows.extend(tied.iter().map(|entry| Standing { rank, name: entry.name.clone() }));
        rank += if tied.len() > 1 { 2 } else { 1 };
    }
    rows
}

/// The names of those who get a prize.
pub fn winners(entries: &[Entry], places: usize) -> Vec<String> {
    standings(entries).into_iter().filter(|row| row.rank <= places).map(|row| row.name).collect()
}
