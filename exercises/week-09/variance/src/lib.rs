//! Measures how much the readings of an instrument vary. The contract is in `README.md`.

pub mod candidate;
pub mod clamped;
pub mod repaired;
pub mod tidied;
pub mod two_passes;
