//! From one student's sources to what they are worth.

mod assessment;
mod cache;
mod change;
mod class;
mod controls;
mod execute;
mod hidden;
mod mark;
mod marker;
pub mod own;
mod score;
pub mod whole_tables;

pub use self::assessment::{Assessment, BuiltWork, CaseResult, Pattern, Status};
pub use self::change::{Adjustment, Change};
pub use self::class::Marks;
pub use self::execute::calls;
pub use self::hidden::{HiddenFailures, Reveal};
pub use self::mark::Mark;
pub use self::marker::{Grader, Marker};
pub use self::own::OwnMark;
pub use self::score::{Scale, Scoring, full_marks, just_under, rounded, rounded_out_of};
