//! A cache that evicts the least recently used key. The contract is in `README.md`.

pub mod candidate;
pub mod in_place;
pub mod lazy_put;
pub mod repaired;
pub mod swapped;
