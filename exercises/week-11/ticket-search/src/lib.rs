//! Finds a ticket in a sorted archive. The contract is in `README.md`.

pub mod archive;
pub mod as_floats;
pub mod both_ends;
pub mod by_difference;
pub mod candidate;
pub mod guesses;
pub mod repaired;
pub mod scans_short;
pub mod stops_early;
