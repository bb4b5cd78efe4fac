//! `cargo xtask VERB` in a course, or `cargo casebook VERB` once installed.
//!
//! What is public here serves Casebook's own tests, and is no stable API.

#![cfg_attr(
    not(feature = "instructor"),
    allow(dead_code, reason = "the shared parts serve the instructor's verbs too")
)]

// Each module imports only from the groups above its own.

mod exit;
#[doc(hidden)]
pub mod files;
mod json;
mod parallel;
mod progress;

#[doc(hidden)]
pub mod course;
#[doc(hidden)]
pub mod tree;

#[doc(hidden)]
pub mod build;
#[doc(hidden)]
pub mod bundle;

#[doc(hidden)]
pub mod handed_out;
mod run;

mod record;
mod standing;

mod everyone;
#[cfg(feature = "instructor")]
#[doc(hidden)]
pub mod instructor;
#[doc(hidden)]
pub mod student;

use std::process::ExitCode;

use casebook::report::BAD;
use clap::Parser;

use crate::exit::Exit;

/// Runs, writes, hands out and grades a course in repairing code.
#[derive(Parser)]
#[command(name = "cargo-casebook", bin_name = "cargo xtask", version, after_help = exit::MEANINGS)]
enum Verb {
    #[command(flatten)]
    Everyone(everyone::Verb),
    #[command(flatten)]
    Student(student::Verb),
    #[cfg(feature = "instructor")]
    #[command(flatten)]
    Instructor(instructor::Verb),
}

/// Runs the verb on the command line.
pub fn main() -> ExitCode {
    // Cargo passes an installed subcommand its own name first.
    let words = std::env::args_os().enumerate().filter(|(index, word)| *index != 1 || word != "casebook");
    let done = match Verb::parse_from(words.map(|(_, word)| word)) {
        Verb::Everyone(verb) => verb.run(),
        Verb::Student(verb) => verb.run(),
        #[cfg(feature = "instructor")]
        Verb::Instructor(verb) => verb.run(),
    };
    let exit = done.unwrap_or_else(|error| {
        anstream::eprintln!("{BAD}error{BAD:#}: {error:#}");
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}
