//! The teaching modules, called directly. Nothing here builds an exercise.

mod grading;
mod handouts;
mod hunting;
mod languages;
mod pin_edits;
#[cfg(target_os = "linux")]
mod sandbox;
mod weeks;
