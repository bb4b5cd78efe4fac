//! Works out a canteen's order from its menu. The contract is in `README.md`.

pub mod buys_when_broken;
pub mod candidate;
pub mod checks_every_recipe;
pub mod forgiving_pantry;
pub mod repaired;
pub mod skips_unknown;
