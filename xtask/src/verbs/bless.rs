//! `cargo xtask bless`.

use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_teach::authoring::bless::bless_course;

/// Write the reference transcripts, from runs in which everything was as declared
#[derive(clap::Args)]
pub struct Bless {
    /// [default: every exercise]
    exercise: Option<String>,
    /// Write nothing; fail on a stale, missing or orphaned transcript
    #[arg(long)]
    check: bool,
}

impl Bless {
    pub fn run(self) -> Result<Exit> {
        bless_course(&Course::here()?, self.exercise.as_deref(), self.check)
    }
}
