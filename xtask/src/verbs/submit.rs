//! `cargo xtask submit` zips a student's work.

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_course::student::submit;
use casebook_course::{bundle, files};
use casebook_engine::words::counted;

/// Zip your `repaired` sources, your own cases and your answers to hand in, and check just what is zipped
#[derive(clap::Args)]
pub struct Submit {
    /// [default: every exercise that you have started]
    exercise: Vec<String>,
    /// [default: submission.zip, in the handout's folder]
    #[arg(long, value_name = "ZIP", value_parser = bundle::zip_name)]
    out: Option<PathBuf>,
}

impl Submit {
    pub fn run(self) -> Result<Exit> {
        let submission = submit::run(&self.exercise, self.out)?;
        let sources = counted(submission.file_count, "file");
        let exercises = counted(submission.exercise_count, "exercise");
        let caveat = if submission.exit == Exit::Done { "" } else { "; read the above before you hand it in" };
        println!("wrote {}, with {sources} of {exercises}{caveat}", files::shown(&submission.zip));
        Ok(submission.exit)
    }
}
