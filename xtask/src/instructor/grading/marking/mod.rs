//! From one student's sources to what they are worth.

mod assessment;
mod cache;
mod execute;
mod marker;
pub mod own;
mod score;

pub use assessment::{Assessment, CaseResult, Pattern, Status, Submission};
pub use execute::calls;
pub use marker::{Grader, Marker};
pub use own::OwnMark;
pub use score::{Scale, Scoring, just_under, rounded, rounded_out_of};
