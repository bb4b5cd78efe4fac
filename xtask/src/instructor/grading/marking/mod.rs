//! From one student's sources to what they are worth.

mod assessment;
mod cache;
mod controls;
mod execute;
mod hidden;
mod marker;
pub mod own;
mod score;
pub mod whole_tables;

pub use assessment::{Assessment, CaseResult, Pattern, Status, Submission};
pub use execute::calls;
pub use hidden::{HiddenFailures, Reveal};
pub use marker::{Grader, Marker};
pub use own::OwnMark;
pub use score::{Scale, Scoring, full_marks, just_under, rounded, rounded_out_of};
