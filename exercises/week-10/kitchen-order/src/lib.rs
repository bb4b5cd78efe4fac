//! Works out a canteen's order from its menu. The contract is in `README.md`.

pub mod buys_when_broken;
pub mod buys_when_empty;
pub mod candidate;
pub mod checks_every_recipe;
pub mod forgiving_pantry;
pub mod reads_the_message;
pub mod repaired;
pub mod skips_unknown;
