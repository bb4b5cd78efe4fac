//! From a course platform's download to marks, and from marks to what people read.

mod sheet;
pub mod time;

pub mod platforms;

pub mod intake;
pub mod marking;

pub mod adjust;
pub mod assignment;
pub mod containment;
pub mod lateness;
mod mark;
pub mod marks;
pub mod sharing;
pub mod total;

pub mod output;
pub mod papers;
