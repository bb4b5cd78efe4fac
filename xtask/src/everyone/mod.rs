//! The verbs that serve students and instructors alike.

mod demo;
mod status;
mod verify;

use anyhow::Result;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Verb {
    Status(status::Status),
    Demo(demo::Demo),
    Verify(verify::Verify),
}

impl Verb {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Status(verb) => verb.run(),
            Self::Demo(verb) => verb.run(),
            Self::Verify(verb) => verb.run(),
        }
    }
}
