//! From a course platform's download to marks, and from marks to what people read.

mod sheet;

mod platforms;

pub mod intake;
pub mod marking;

pub mod adjust;
pub mod containment;
mod mark;
pub mod marks;

pub mod output;
