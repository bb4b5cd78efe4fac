//! Ranks the entries of a contest. The contract is in `README.md`.

use serde::{Deserialize, Serialize};

pub mod as_floats;
pub mod by_name;
pub mod candidate;
pub mod dense_ranks;
pub mod negated;
pub mod one_row_a_name;
pub mod repaired;
pub mod skips_one_rank;
pub mod swaps_to_front;

/// One player's result.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: String,
    pub score: i32,
}

/// One row of the leaderboard.
#[derive(Debug, Serialize)]
pub struct Standing {
    pub rank: usize,
    pub name: String,
}
