mod inside;
mod public;
pub mod results;
mod time_limit;
mod upload;

use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_engine::exercise::Exercise;

use crate::embedded::Embedded;

/// Make an autograder for a course platform
#[derive(clap::Subcommand)]
pub enum Autograder {
    /// Make the zip to upload to Gradescope
    Gradescope(upload::Upload),
    #[command(hide = true)]
    Run(inside::Inside),
}

#[derive(clap::Args)]
struct Container {
    /// The memory that you give the autograder in Gradescope's settings
    #[arg(long, value_name = "MB", default_value_t = 768, value_parser = clap::value_parser!(u64).range(384..))]
    container_mb: u64,
}

impl Container {
    /// A case must meet its own limit before the container's, or it is killed and the student gets no score.
    fn for_a_case(&self) -> u64 {
        const FOR_THE_GRADER_MB: u64 = 256;
        self.container_mb - FOR_THE_GRADER_MB
    }
}

impl Autograder {
    pub fn run(self, tools: Embedded) -> Result<Exit> {
        match self {
            Self::Gradescope(verb) => verb.run(tools),
            Self::Run(verb) => verb.run(),
        }
    }
}

/// Says whether the mark rests on anything that students may not see yet. A table of their own cases is such a thing.
fn has_secrets(exercise: &Exercise) -> bool {
    exercise.tables.iter().any(|table| table.hidden || table.own.is_some())
}
