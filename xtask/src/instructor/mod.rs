//! The verbs of authors and instructors. No handout holds this folder.

pub mod draft;
mod embedded;
mod pins;
mod syntax;
mod template;

mod answers;
mod kit;
mod manifests;
pub mod sandbox;
pub mod shadow;

mod blessing;
mod confined;
pub mod grading;
mod variants;

pub mod hunting;
mod scaffold;

mod audit;
pub mod autograder;
mod bless;
mod grade;
pub mod handout;
mod hunt;
mod import;
mod init;
mod new;
pub mod pin;

use anyhow::Result;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    Init(init::Init),
    New(new::New),
    Import(import::Import),
    Pin(pin::Pin),
    Bless(bless::Bless),
    Audit(audit::Audit),
    Hunt(hunt::Hunt),
    Handout(handout::Handout),
    Grade(Box<grade::Grade>),
    #[command(subcommand)]
    Autograder(autograder::Autograder),
}

impl Verb {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Init(verb) => verb.run(),
            Self::New(verb) => verb.run(),
            Self::Import(verb) => verb.run(),
            Self::Pin(verb) => verb.run(),
            Self::Bless(verb) => verb.run(),
            Self::Audit(verb) => verb.run(),
            Self::Hunt(verb) => verb.run(),
            Self::Handout(verb) => verb.run(),
            Self::Grade(verb) => verb.run(),
            Self::Autograder(verb) => verb.run(),
        }
    }
}
