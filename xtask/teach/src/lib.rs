//! All that only authors and instructors do. No handout holds this crate.
//!
//! **The ways in** are one folder for each job.
//!
//! **It must not know** of command lines.
//!
//! It serves the xtask of the same version, and is no stable API.

pub mod announcement;
pub mod authoring;
pub mod autograder;
pub mod embedded;
pub mod formats;
pub mod grade;
pub mod gradebooks;
pub mod handouts;
pub mod hunting;
pub mod intake;
pub mod languages;
pub mod marking;
pub mod platforms;
pub mod questions;
pub mod readable_course;
pub mod sandbox;
