//! `cargo xtask pin`.

use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_teach::authoring::pin::pin_exercise;

/// Run the flawed implementations, and rewrite the `fails` entries to what they do
///
/// It also gives a case to each test that a table of tests lacks.
#[derive(clap::Args)]
pub struct Pin {
    exercise: String,
}

impl Pin {
    pub fn run(self) -> Result<Exit> {
        pin_exercise(&Course::here()?, &self.exercise)
    }
}
