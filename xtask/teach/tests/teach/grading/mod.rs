//! From a download to each student's work, and from marks to a gradebook.

mod accounting;
mod adjustments;
mod assignment;
mod classroom;
mod deadlines;
mod desk;
mod downloads;
mod gradebook;
mod kept;
mod lateness;
mod own_cases;
mod platforms;
mod regrading;
mod rows;
mod scores;
mod sharing;
mod sheets;
mod times;
mod week;
mod work;
mod written;
mod zeros;
