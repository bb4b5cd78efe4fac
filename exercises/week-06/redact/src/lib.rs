//! Hides names in a text. The contract is in `README.md`.

pub mod repaired;
pub mod stale_copy;
pub mod star_per_byte;
