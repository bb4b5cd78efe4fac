//! Measures how much the readings of an instrument vary. The contract is in `README.md`.

pub mod candidate;
pub mod clamped;
pub mod noise_floor;
pub mod normal_only;
pub mod repaired;
pub mod shortcut_when_small;
pub mod skips_infinite;
pub mod tidied;
pub mod two_passes;
