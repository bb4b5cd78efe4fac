//! Gives each piece of work that intake found its [`Mark`].
//!
//! An [`Examiner`] builds and runs submissions to one exercise, and [`Marks`] takes a whole class through the examiners.
//! A mark is a list of [`MarkPart`]s, and a new kind of part is added in `mark.rs`.
//! A failure that the machine could have caused needs review, and is never a zero.
//! Deadlines, totals and pages belong to `gradebooks`.

mod assessment;
mod assessor;
mod cache;
mod case_result;
mod change;
mod class;
mod controls;
mod data_controls;
mod examiner;
mod execute;
mod facts;
pub(crate) mod failures;
mod grader;
mod hidden;
mod judging;
mod mark;
pub mod own;
mod own_runners;
mod part;
mod rules;
mod score;
mod status;
mod stored_tree;
pub(crate) mod whole_tables;

pub use self::assessment::{Assessment, BuiltWork, WrongOutcomes};
pub use self::case_result::CaseResult;
pub use self::change::{Adjustment, Change};
pub use self::class::{Marks, exercise_to_find};
pub use self::examiner::Examiner;
pub use self::execute::calls;
pub(crate) use self::facts::{ExerciseFacts, Facts};
pub use self::grader::Grader;
pub use self::hidden::{HiddenFailures, Reveal};
pub use self::mark::Mark;
pub use self::own::OwnMark;
pub use self::part::MarkPart;
pub use self::score::{Scale, Scoring, just_under, rounded, rounded_out_of};
pub use self::status::Status;
