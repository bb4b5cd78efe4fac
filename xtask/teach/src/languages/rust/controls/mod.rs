//! Controls for `#[test]`s: their text, and which submissions need them.

pub(crate) mod copies;
pub(crate) mod influence;
