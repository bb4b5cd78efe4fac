//! The engine: from an exercise's tables and its workers to verdicts, and from verdicts to words.
//!
//! **The way in** is [`exercise::Exercise::load`], which reads the tables, and [`exercise::Exercise::observe`], which
//! has a [`runner::Runner`] call one case and the [`judge`] decide on it. [`report`] puts the result into words.
//!
//! **It must not know** any language. One tells it where its files are through [`conventions::Conventions`], and
//! gives it processes to talk to through [`workers::Workers`].
//!
//! It serves the other crates of the same version, and is no stable API.

// With this, `pub` means that another crate uses it.
#![warn(unreachable_pub)]

pub mod build_dir;
pub mod bytes;
pub mod conventions;
pub mod declarations;
pub mod diagnosis;
pub mod diagnostics;
pub mod exercise;
pub mod hash;
pub mod home;
pub mod judge;
pub mod outcome;
pub mod paths;
pub mod platform;
pub mod program;
pub mod protocol;
pub mod report;
pub mod rule;
pub mod runner;
pub mod sources;
pub mod table;
pub mod text;
pub mod tree;
pub mod value;
pub mod words;
pub mod workers;
