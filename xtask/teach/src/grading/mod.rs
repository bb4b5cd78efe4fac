//! From the marks of a whole class to its totals, by the assignment and the adjustments that staff wrote.

pub mod adjust;
pub mod assignment;
pub mod containment;
pub mod copies;
pub mod enrolment;
pub mod grade;
pub mod lateness;
pub mod mark;
pub mod marks;
pub mod sharing;
pub mod staff_files;
pub mod total;
