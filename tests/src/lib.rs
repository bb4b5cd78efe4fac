//! Support for the end-to-end tests: temporary courses, built and run by the real cargo and xtask.
//!
//! ```no_run
//! use casebook_tests::Course;
//!
//! let course = Course::new();
//! course.copy_real("week-01/status-label");
//! course.replace("exercises/week-01/status-label/src/repaired.rs", ".trim()", "");
//! course.xtask(&["demo", "status-label"]).exits(1).stdout_is("").stderr_has("no transcript");
//! ```

mod cache;
mod command;
mod course;
mod exercise;
mod folder;
mod handout;
mod output;
mod page;
mod sample;
mod seeding;
mod tools;
mod watching;

use std::path::Path;

pub use cache::{
    as_the_checkout_builds, backdate, backdate_tools, in_the_checkout, is_incremental, seed, seed_trial,
    seed_with_tools, seed_with_xtask_dependencies, xtask_binary,
};
pub use course::Course;
pub use exercise::Exercise;
pub use folder::Folder;
pub use handout::{Files, unzipped, zipped};
pub use output::Output;
pub use page::{Step, steps_of};
pub use sample::SAMPLE_TRANSCRIPT;
pub use watching::Watching;

/// The root of this repository.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("tests/ is in the checkout")
}
