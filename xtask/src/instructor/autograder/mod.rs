mod inside;
mod upload;

use anyhow::Result;

use crate::exit::Exit;

/// Make an autograder for a course platform
#[derive(clap::Subcommand)]
pub enum Autograder {
    /// Make the zip to upload to Gradescope
    Gradescope(upload::Upload),
    #[command(hide = true)]
    Run(inside::Inside),
}

impl Autograder {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Gradescope(verb) => verb.run(),
            Self::Run(verb) => verb.run(),
        }
    }
}
