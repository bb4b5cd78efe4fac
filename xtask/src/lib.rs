//! `cargo xtask VERB` in a course, or `cargo casebook VERB` once installed.
//!
//! **The way in** is [`main`]. Each verb is one file in `verbs/`: arguments in, one call, words out.
//!
//! **It must not know** how any work is done. That is in `casebook-course` and `casebook-teach`.

mod verbs;

use std::process::ExitCode;

use casebook_course::exit::Exit;
use casebook_engine::report::BAD;
use clap::Parser;

use crate::verbs::Verb;

/// Runs the verb on the command line.
pub fn main() -> ExitCode {
    // Cargo passes an installed subcommand its own name first.
    let words = std::env::args_os().enumerate().filter(|(index, word)| *index != 1 || word != "casebook");
    let exit = Verb::parse_from(words.map(|(_, word)| word)).run().unwrap_or_else(|error| {
        anstream::eprintln!("{BAD}error{BAD:#}: {error:#}");
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}
