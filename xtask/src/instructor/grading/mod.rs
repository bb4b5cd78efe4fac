//! From a course platform's download to marks, and from marks to what people read.

mod lookup;
mod sheet;
pub mod time;

pub mod platforms;

pub mod intake;
pub mod marking;

pub mod adjust;
pub mod assignment;
pub mod containment;
mod enrolment;
pub mod lateness;
mod mark;
pub mod marks;
pub mod sharing;
pub mod total;

mod copies;
pub mod output;
pub mod papers;
