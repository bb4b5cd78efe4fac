//! Handouts, and what students do in them.

mod editions;
mod feedback;
mod handout;
mod journey;
mod predict;
mod reset;
mod submit;
#[cfg(unix)]
mod terminal;
mod update;
mod watch;
