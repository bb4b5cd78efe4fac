//! The verbs of students.

mod predict;
pub mod reset;
mod submit;
pub mod update;
mod watch;

use anyhow::Result;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    Watch(watch::Watch),
    Predict(predict::Predict),
    Reset(reset::Reset),
    Update(update::Update),
    Submit(submit::Submit),
}

impl Verb {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Watch(verb) => verb.run(),
            Self::Predict(verb) => verb.run(),
            Self::Reset(verb) => verb.run(),
            Self::Update(verb) => verb.run(),
            Self::Submit(verb) => verb.run(),
        }
    }
}
