//! Shortens a title to fit a list. The contract is in `README.md`.

pub mod candidate;
pub mod half_converted;
pub mod on_boundary;
pub mod repaired;
