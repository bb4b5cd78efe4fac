//! Writes the folder of results, and says what is in it. Each kind of file has a module here.

mod announce;
mod by_hand;
mod feedback_zip;
mod folder;
mod graded;
mod last_run;
pub(crate) mod pages;
mod record;
mod similarity;
pub(crate) mod totals;
mod uploads;

pub use self::announce::{announce, of_download};
pub use self::by_hand::with_unmarked;
pub use self::feedback_zip::FeedbackZip;
pub use self::folder::ResultsFolder;
pub use self::graded::Graded;
pub use self::last_run::{ComparedRecord, review_outdated_times};
