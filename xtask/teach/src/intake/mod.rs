//! Finds who is in a download, and what each of them handed in. Nothing is built or run here.
//!
//! [`Class`] parts a download among its students, and [`handed_in`] finds one student's work for each exercise. Work
//! that is not certainly there or certainly absent is left for staff to look at.

mod class;
mod download_folder;
mod edits;
mod exercise;
mod misplaced;
mod names;
mod own_table;
mod place;
mod renamed;
mod student;
mod submission;
mod work;
mod written;

pub use self::class::Class;
pub use self::exercise::ExerciseToFind;
pub use self::names::is_build_script;
pub use self::own_table::OwnTable;
pub use self::student::{SharedWork, Student};
pub use self::work::{Found, StudentWork, handed_in};
pub use self::written::WrittenWork;
