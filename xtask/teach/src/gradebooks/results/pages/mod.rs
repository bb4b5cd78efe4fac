//! The pages that a run writes, for students and for staff.

pub(crate) mod code;
pub(crate) mod feedback;
mod outcome;
mod own_cases;
pub(crate) mod report;
pub(crate) mod review;
pub(crate) mod templates;
