//! Holds what any program needs. Nothing here knows what a course is.

pub mod exit;
pub mod files;
pub mod json;
pub mod parallel;
pub mod progress;
pub mod table_text;
pub mod tree;
