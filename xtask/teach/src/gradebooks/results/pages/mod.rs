//! The pages that a run writes, for students and for staff.

pub mod feedback;
mod own_cases;
pub mod report;
pub mod review;
pub mod templates;
