//! The verbs.

use anyhow::Result;
use casebook_course::exit::{self, Exit};
#[cfg(feature = "instructor")]
use casebook_teach::embedded::Embedded;

/// The sources that this program was built from.
#[cfg(feature = "instructor")]
static SOURCES: Embedded = Embedded(include!(concat!(env!("OUT_DIR"), "/embedded.rs")));

/// Runs, writes, hands out and grades a course in repairing code.
#[derive(clap::Parser)]
#[command(name = "cargo-casebook", bin_name = "cargo xtask", version, after_help = exit::MEANINGS)]
pub enum Verb {
    Status(casebook_course::status::Status),
    Demo(casebook_course::demo::Demo),
    Verify(casebook_course::verify::Verify),
    Review(casebook_course::review::Review),
    Watch(casebook_course::watch::Watch),
    Predict(casebook_course::predict::Predict),
    Reset(casebook_course::reset::Reset),
    Update(casebook_course::update::Update),
    Submit(casebook_course::submit::Submit),
    #[cfg(feature = "instructor")]
    Init(casebook_teach::authoring::init::Init),
    #[cfg(feature = "instructor")]
    New(casebook_teach::authoring::new::New),
    #[cfg(feature = "instructor")]
    Import(casebook_teach::authoring::import::Import),
    #[cfg(feature = "instructor")]
    Pin(casebook_teach::authoring::pin::Pin),
    #[cfg(feature = "instructor")]
    Bless(casebook_teach::authoring::bless::Bless),
    #[cfg(feature = "instructor")]
    Audit(casebook_teach::authoring::audit::Audit),
    #[cfg(feature = "instructor")]
    Hunt(casebook_teach::hunting::hunt::Hunt),
    #[cfg(feature = "instructor")]
    Handout(casebook_teach::handouts::Handout),
    #[cfg(feature = "instructor")]
    Grade(Box<casebook_teach::grading::grade::Grade>),
    #[cfg(feature = "instructor")]
    #[command(subcommand)]
    Autograder(casebook_teach::autograder::Autograder),
}

impl Verb {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Status(verb) => verb.run(),
            Self::Demo(verb) => verb.run(),
            Self::Verify(verb) => verb.run(),
            Self::Review(verb) => verb.run(),
            Self::Watch(verb) => verb.run(),
            Self::Predict(verb) => verb.run(),
            Self::Reset(verb) => verb.run(),
            Self::Update(verb) => verb.run(),
            Self::Submit(verb) => verb.run(),
            #[cfg(feature = "instructor")]
            Self::Init(verb) => verb.run(SOURCES),
            #[cfg(feature = "instructor")]
            Self::New(verb) => verb.run(),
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
            Self::Autograder(verb) => verb.run(SOURCES),
        }
    }
}
