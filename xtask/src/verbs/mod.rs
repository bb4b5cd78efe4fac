//! The verbs. A new one is a file here, and a line in each of the lists below.

mod add_case;
#[cfg(feature = "instructor")]
mod adopt;
#[cfg(feature = "instructor")]
mod audit;
#[cfg(feature = "instructor")]
mod autograder;
#[cfg(feature = "instructor")]
mod bless;
mod demo;
mod format;
#[cfg(feature = "instructor")]
mod grade;
#[cfg(feature = "instructor")]
mod handout;
#[cfg(feature = "instructor")]
mod hunt;
#[cfg(feature = "instructor")]
mod import;
#[cfg(feature = "instructor")]
mod init;
mod language;
#[cfg(feature = "instructor")]
mod mark;
#[cfg(feature = "instructor")]
mod new;
#[cfg(feature = "instructor")]
mod pin;
mod predict;
mod reset;
mod review;
#[cfg(feature = "instructor")]
mod sandbox_options;
#[cfg(feature = "instructor")]
mod scoring_options;
mod status;
mod submit;
mod test;
mod update;
mod verify;
mod watch;

use anyhow::Result;
use casebook_course::exit::{self, Exit};
#[cfg(feature = "instructor")]
use casebook_teach::embedded::Embedded;

/// The sources that this program was built from.
#[cfg(feature = "instructor")]
static SOURCES: Embedded = Embedded(include!(concat!(env!("OUT_DIR"), "/embedded.rs")));

/// Runs, writes, hands out and grades a course in repairing code.
#[derive(clap::Parser)]
#[command(name = "cargo-casebook", version, after_help = exit::MEANINGS)]
pub enum Verb {
    Test(test::Test),
    Status(status::Status),
    Demo(demo::Demo),
    Verify(verify::Verify),
    Review(review::Review),
    AddCase(add_case::AddCase),
    Watch(watch::Watch),
    Predict(predict::Predict),
    Reset(reset::Reset),
    Update(update::Update),
    Submit(submit::Submit),
    #[cfg(feature = "instructor")]
    Init(init::Init),
    #[cfg(feature = "instructor")]
    Adopt(adopt::Adopt),
    #[cfg(feature = "instructor")]
    New(new::New),
    #[cfg(feature = "instructor")]
    Import(import::Import),
    #[cfg(feature = "instructor")]
    Pin(pin::Pin),
    #[cfg(feature = "instructor")]
    Bless(bless::Bless),
    #[cfg(feature = "instructor")]
    Audit(audit::Audit),
    #[cfg(feature = "instructor")]
    Hunt(hunt::Hunt),
    #[cfg(feature = "instructor")]
    Handout(handout::Handout),
    #[cfg(feature = "instructor")]
    Grade(Box<grade::Grade>),
    #[cfg(feature = "instructor")]
    Mark(mark::Mark),
    #[cfg(feature = "instructor")]
    #[command(subcommand)]
    Autograder(autograder::Autograder),
}

impl Verb {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Test(verb) => verb.run(),
            Self::Status(verb) => verb.run(),
            Self::Demo(verb) => verb.run(),
            Self::Verify(verb) => verb.run(),
            Self::Review(verb) => verb.run(),
            Self::AddCase(verb) => verb.run(),
            Self::Watch(verb) => verb.run(),
            Self::Predict(verb) => verb.run(),
            Self::Reset(verb) => verb.run(),
            Self::Update(verb) => verb.run(),
            Self::Submit(verb) => verb.run(),
            #[cfg(feature = "instructor")]
            Self::Init(verb) => verb.run(SOURCES),
            #[cfg(feature = "instructor")]
            Self::Adopt(verb) => verb.run(),
            #[cfg(feature = "instructor")]
            Self::New(verb) => verb.run(SOURCES),
            #[cfg(feature = "instructor")]
            Self::Import(verb) => verb.run(),
            #[cfg(feature = "instructor")]
            Self::Pin(verb) => verb.run(),
            #[cfg(feature = "instructor")]
            Self::Bless(verb) => verb.run(),
            #[cfg(feature = "instructor")]
            Self::Audit(verb) => verb.run(),
            #[cfg(feature = "instructor")]
            Self::Hunt(verb) => verb.run(),
            #[cfg(feature = "instructor")]
            Self::Handout(verb) => verb.run(SOURCES),
            #[cfg(feature = "instructor")]
            Self::Grade(verb) => verb.run(),
            #[cfg(feature = "instructor")]
            Self::Mark(verb) => verb.run(),
            #[cfg(feature = "instructor")]
            Self::Autograder(verb) => verb.run(SOURCES),
        }
    }
}
