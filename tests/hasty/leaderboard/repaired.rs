//! Uses an unstable sort, so tied entries lose their order of entry on a long board.

use crate::{Entry, Standing};

/// The leaderboard, from the top.
pub fn standings(entries: &[Entry]) -> Vec<Standing> {
    let mut sorted = entries.to_vec();
    sorted.sort_unstable_by(|a, b| b.score.cmp(&a.score));
    let rank = |score| 1 + entries.iter().filter(|other| other.score > score).count();
    sorted.into_iter().map(|entry| Standing { rank: rank(entry.score), name: entry.name }).collect()
}

/// The names of those who get a prize.
pub fn winners(entries: &[Entry], places: usize) -> Vec<String> {
    standings(entries).into_iter().filter(|row| row.rank <= places).map(|row| row.name).collect()
}
