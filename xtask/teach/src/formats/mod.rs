//! Reads spreadsheets and times as people and course platforms write them. It knows nothing of courses or marks.

pub(crate) mod lookup;
pub mod sheet;
pub mod time;
