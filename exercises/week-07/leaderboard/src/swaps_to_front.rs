use std::cmp::Reverse;

use crate::{Entry, Standing};

/// The leaderboard, from the top.
pub fn standings(entries: &[Entry]) -> Vec<Standing> {
    let mut sorted = entries.to_vec();
    for place in 0..sorted.len() {
        let best = (place..sorted.len()).min_by_key(|&at| Reverse(sorted[at].score)).unwrap_or(place);
        sorted.swap(place, best);
    }
    let rank = |score| 1 + sorted.partition_point(|other| other.score > score);
    sorted.iter().map(|entry| Standing { rank: rank(entry.score), name: entry.name.clone() }).collect()
}

/// The names of those who get a prize.
pub fn winners(entries: &[Entry], places: usize) -> Vec<String> {
    standings(entries).into_iter().filter(|row| row.rank <= places).map(|row| row.name).collect()
}
