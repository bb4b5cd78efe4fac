use crate::{Entry, Standing};

/// The leaderboard, from the top.
pub fn standings(entries: &[Entry]) -> Vec<Standing> {
    let mut sorted = entries.to_vec();
    sorted.sort_by_key(|entry| entry.score);
    sorted.reverse();
    sorted.into_iter().zip(1..).map(|(entry, rank)| Standing { rank, name: entry.name }).collect()
}

/// The names of those who get a prize.
pub fn winners(entries: &[Entry], places: usize) -> Vec<String> {
    standings(entries).into_iter().filter(|row| row.rank <= places).map(|row| row.name).collect()
}
