//! All that a student's verbs need: finding a course's exercises, building and running them, and keeping records.
//!
//! **The way in** is [`course::Course::here`]. [`build`] then makes an exercise ready, and [`run`] runs its cases.
//!
//! **It must not know** of command lines, or of anything that only staff do. Every handout holds this crate.
//!
//! It serves the xtask of the same version, and is no stable API.

pub mod build;
pub mod bundle;
pub mod course;
pub mod demo;
pub mod exit;
pub mod files;
pub mod handed_out;
pub mod json;
pub mod language;
pub mod languages;
pub mod parallel;
pub mod predict;
pub mod progress;
pub mod record;
pub mod recovery;
pub mod reset;
pub mod review;
pub mod run;
pub mod status;
pub mod submit;
pub mod tree;
pub mod unready;
pub mod update;
pub mod verify;
pub mod watch;
