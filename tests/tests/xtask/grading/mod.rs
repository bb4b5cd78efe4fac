//! From a download to each student's work, and from marks to a gradebook.

mod accounting;
mod adjustments;
mod desk;
mod downloads;
mod gradebook;
mod rows;
mod scores;
mod work;
mod zeros;
