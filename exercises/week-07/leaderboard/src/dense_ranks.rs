use std::cmp::Reverse;

use crate::{Entry, Standing};

/// The leaderboard, from the top.
pub fn standings(entries: &[Entry]) -> Vec<Standing> {
    let mut sorted = entries.to_vec();
    sorted.sort_by_key(|entry| Reverse(entry.score));
    let mut scores: Vec<i32> = sorted.iter().map(|entry| entry.score).collect();
    scores.dedup();
    let rank = |score| 1 + scores.partition_point(|&other| other > score);
    sorted.iter().map(|entry| Standing { rank: rank(entry.score), name: entry.name.clone() }).collect()
}

/// The names of those who get a prize.
pub fn winners(entries: &[Entry], places: usize) -> Vec<String> {
    standings(entries).into_iter().filter(|row| row.rank <= places).map(|row| row.name).collect()
}
