//! Does all that a student's verbs need: it finds a course's exercises, builds and runs them, and keeps records.
//!
//! **The way in** is [`course::Course::here`]. [`build`] then makes an exercise ready, and [`run`] runs its cases.
//!
//! Each group uses only those above it:
//!
//! | Group | Where | Job |
//! |---|---|---|
//! | Plumbing | `plumbing/` | Writes files, shows progress, spreads work over threads. |
//! | Languages | `language.rs`, `languages/` | Asks a language its few questions, and lists the languages. |
//! | Finding | `recovery.rs`, `course/`, `bundle/`, `handed_out/` | Finds the exercises, and what a handout began as. |
//! | Running | `running/` | Builds exercises, runs their cases, and keeps records. |
//! | Students' jobs | `student/` | Does the work of each verb that students have. |
//!
//! **It must not know** of command lines, or of anything that only staff do. Every handout holds this crate. Only
//! `languages/` knows of any language's tools or files.
//!
//! It serves the xtask of the same version, and is no stable API.

// With this, `pub` means that another crate uses it.
#![warn(unreachable_pub)]

mod plumbing;
pub use self::plumbing::{exit, files, json, parallel, progress, table_text, tree};

pub mod language;
pub mod languages;

pub mod bundle;
pub mod course;
pub mod handed_out;
pub mod recovery;

mod running;
pub use self::running::{build, record, run};

pub mod student;
