//! Controls for `#[test]`s: their text, and which submissions need them.

pub mod copies;
pub mod influence;
