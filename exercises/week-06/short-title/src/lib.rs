//! Shortens a title to fit a list. The contract is in `README.md`.

pub mod ascii_trim;
pub mod candidate;
pub mod half_converted;
pub mod on_boundary;
pub mod repaired;
pub mod trims_both;
pub mod trims_first;
pub mod utf16_length;
