use crate::{Entry, Standing};

/// The leaderboard, from the top.
pub fn standings(entries: &[Entry]) -> Vec<Standing> {
    let mut sorted = entries.to_vec();
    sorted.sort_by(|a, b| (b.score as f32).total_cmp(&(a.score as f32)));
    let rank = |score: i32| 1 + sorted.partition_point(|other| other.score as f32 > score as f32);
    sorted.iter().map(|entry| Standing { rank: rank(entry.score), name: entry.name.clone() }).collect()
}

/// The names of those who get a prize.
pub fn winners(entries: &[Entry], places: usize) -> Vec<String> {
    standings(entries).into_iter().filter(|row| row.rank <= places).map(|row| row.name).collect()
}
