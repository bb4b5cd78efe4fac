//! The teaching modules, called directly. Nothing here builds an exercise.

mod adopted;
mod grading;
mod handouts;
mod hunting;
mod languages;
#[cfg(target_os = "linux")]
mod permissions;
mod pin_edits;
#[cfg(target_os = "linux")]
mod sandbox;
mod weeks;
