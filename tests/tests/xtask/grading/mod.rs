//! From a download to each student's work, and from marks to a gradebook.

mod accounting;
mod adjustments;
mod desk;
mod downloads;
mod gradebook;
mod own_cases;
mod rows;
mod scores;
mod work;
mod zeros;
