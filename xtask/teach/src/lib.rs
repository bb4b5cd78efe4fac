//! All that only authors and instructors do. No handout holds this crate.
//!
//! **The way in** is one call for each verb. Start with [`grade`], which takes a class from its download to its results.
//!
//! Each job has a folder. An exercise, and then a submission to it, passes through them once, in this order:
//!
//! - [`authoring`] starts a course, and writes and audits its exercises.
//! - [`handouts`] makes what students get.
//! - [`intake`] finds who is in a download, and what each of them handed in.
//! - [`marking`] builds and runs that work, and gives it a mark.
//! - [`gradebooks`] turns marks into totals, pages and a filled gradebook.
//! - [`browser`] serves the page on which staff mark by hand.
//! - [`hunting`] looks for wrong work that the cases let through.
//! - [`autograder`] takes one submission through intake and marking on Gradescope.
//!
//! The jobs stand on these:
//!
//! - [`sandbox`] confines students' code.
//! - [`languages`] holds what the jobs ask of each language. **A new language** is a folder there.
//! - [`platforms`] holds all that knows Canvas, Moodle and the like. **A new course platform** is a file there.
//! - [`formats`] reads spreadsheets and times.
//!
//! **It must not know** of command lines: the verbs are in the xtask's `verbs/`.
//!
//! It serves the xtask of the same version, and is no stable API.

// With this, `pub` means that another crate uses it.
#![warn(unreachable_pub)]

mod announcement;
pub mod authoring;
pub mod autograder;
pub mod browser;
pub mod embedded;
pub mod formats;
pub mod grade;
pub mod gradebooks;
pub mod handouts;
pub mod hunting;
pub mod intake;
pub mod languages;
pub mod marking;
pub mod platforms;
mod questions;
pub mod sandbox;
