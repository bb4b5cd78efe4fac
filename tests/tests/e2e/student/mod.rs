//! Handouts, and what students do in them.

mod editions;
mod feedback;
mod handout;
mod journey;
mod predict;
mod rescue;
mod submit;
#[cfg(unix)]
mod terminal;
mod unused;
mod watch;
