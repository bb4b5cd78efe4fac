//! Splits a bill in proportion to usage. The contract is in `README.md`.

pub mod candidate;
pub mod first_pays;
pub mod in_a_row;
pub mod in_floats;
pub mod largest_remainder;
pub mod narrow_sum;
pub mod repaired;
pub mod signed_product;
