//! `cargo xtask demo` prints a transcript and writes a record.

use std::path::PathBuf;

use anstream::{eprint, eprintln, print};
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_course::student::demo;
use casebook_engine::words::counted;

/// Run an exercise's public tables, print the transcript and write the record
#[derive(clap::Args)]
pub struct Demo {
    exercise: String,
    /// The folder for observations.json [default: target/casebook/EXERCISE]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Demo {
    pub fn run(self) -> Result<Exit> {
        let shown = demo::run(&self.exercise, self.out.as_deref())?;
        match shown.transcript {
            Some(transcript) => print!("{transcript}"),
            None => {
                eprint!("{}", shown.failures);
                eprintln!("no transcript: {} not as declared", counted(shown.failure_count, "outcome"));
            }
        }
        eprintln!("record: {}", files::shown(&shown.record));
        Ok(shown.exit)
    }
}
