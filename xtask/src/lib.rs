//! `cargo xtask VERB` in a course, or `casebook VERB` once installed.
//!
//! **The way in** is [`main`]. Each verb is one file in `verbs/`: arguments in, one call, words out.
//!
//! **It must not know** how any work is done. That is in `casebook-course` and `casebook-teach`.

mod verbs;

use std::process::ExitCode;

use casebook_course::exit::Exit;
use casebook_engine::report::BAD;
use clap::{CommandFactory, FromArgMatches};

use crate::verbs::Verb;

/// Runs the verb on the command line, as `cargo xtask` or `cargo casebook`.
pub fn main() -> ExitCode {
    main_as("cargo xtask")
}

/// Runs the verb on the command line. Its help says to type `command`.
pub fn main_as(command: &'static str) -> ExitCode {
    // Cargo passes an installed subcommand its own name first.
    let words = std::env::args_os().enumerate().filter(|(index, word)| *index != 1 || word != "casebook");
    let matches = Verb::command().bin_name(command).get_matches_from(words.map(|(_, word)| word));
    let verb = Verb::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let exit = verb.run().unwrap_or_else(|error| {
        anstream::eprintln!("{BAD}error{BAD:#}: {error:#}");
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}
