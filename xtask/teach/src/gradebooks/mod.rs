//! Turns the marks of a class into totals, pages and a filled gradebook, by the files that staff wrote.
//!
//! [`staff_files`] reads those files before any marking, [`total`] works out each student's total, and [`results`]
//! writes all that a run leaves behind.

pub mod adjustments;
pub mod assignment;
pub(crate) mod by_staff;
pub(crate) mod copies;
pub(crate) mod enrolment;
pub(crate) mod file_names;
pub mod gradebook;
pub(crate) mod kept;
pub mod lateness;
pub(crate) mod regather;
pub mod results;
pub mod staff_files;
pub mod summary;
pub mod total;
