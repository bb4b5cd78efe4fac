//! Grades an exercise or an assignment on Gradescope: the zip to upload there, and what that zip runs for each submission.

mod image;
mod inside;
mod metadata;
mod public;
pub mod results;
mod settings;
mod time_limit;
mod upload;

pub use self::inside::run_in_container;
pub use self::settings::{Settings, Subject};
pub use self::upload::write_upload;
