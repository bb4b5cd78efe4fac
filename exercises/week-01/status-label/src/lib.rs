//! Turns the status that a build reports into a label. The contract is in `README.md`.

pub mod candidate;
pub mod repaired;
