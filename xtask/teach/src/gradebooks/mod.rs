//! Turns the marks of a class into totals, pages and a filled gradebook, by the files that staff wrote.

pub mod adjustments;
pub mod assignment;
pub mod copies;
pub mod enrolment;
pub mod file_names;
pub mod gradebook;
pub mod lateness;
pub mod results;
pub mod staff_files;
pub mod summary;
pub mod total;
