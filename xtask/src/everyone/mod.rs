//! The verbs that serve students and instructors alike.

mod demo;
mod review;
mod status;
mod verify;

use anyhow::Result;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Verb {
    Status(status::Status),
    Demo(demo::Demo),
    Verify(verify::Verify),
    Review(review::Review),
}

impl Verb {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Status(verb) => verb.run(),
            Self::Demo(verb) => verb.run(),
            Self::Verify(verb) => verb.run(),
            Self::Review(verb) => verb.run(),
        }
    }
}
