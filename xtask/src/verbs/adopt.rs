//! `cargo xtask adopt`.

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_teach::authoring::adopt::{Pair, adopt};

use super::sandbox_options::SandboxOptions;

/// Make an exercise of a starter and a solution as they are, or many of two folders of them
#[derive(clap::Args)]
pub struct Adopt {
    /// As in week-02/stack. For folders of exercises, give only a week, or nothing to keep their folders as weeks
    #[arg(value_name = "WEEK/NAME")]
    place: Option<String>,
    /// The crate or the .rs file that students start from, or a folder of them
    #[arg(long, value_name = "PATH")]
    starter: PathBuf,
    /// The same, solved
    #[arg(long, value_name = "PATH")]
    solution: PathBuf,
    /// A further file of tests, which is graded and not handed out
    #[arg(long, value_name = "PATH")]
    hidden: Vec<PathBuf>,
    /// The edition of a single file, which has no manifest to say
    #[arg(long, default_value = "2024", value_parser = ["2018", "2021", "2024"])]
    edition: String,
    #[command(flatten, next_help_heading = "For the trial of grading")]
    sandbox: SandboxOptions,
}

impl Adopt {
    pub fn run(self) -> Result<Exit> {
        let pair = Pair { starter: self.starter, solution: self.solution, hidden: self.hidden, edition: self.edition };
        adopt(&Course::here()?, self.place.as_deref(), pair, &self.sandbox.into(), |lines| println!("{lines}"))
    }
}
