//! The verbs of authors and instructors. No handout holds this folder.

mod bless;

use anyhow::Result;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Verb {
    Bless(bless::Bless),
}

impl Verb {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Bless(verb) => verb.run(),
        }
    }
}
