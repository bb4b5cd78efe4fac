//! `cargo xtask handout`.

use std::path::PathBuf;

use anstream::print;
use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_teach::embedded::Embedded;
use casebook_teach::handouts::{self, HandoutOptions};

use super::sandbox_options::SandboxOptions;

/// Make the students' workspace, or bring it up to date
#[derive(clap::Args)]
pub struct Handout {
    dir: PathBuf,
    /// The last week to hand out, by name or number [default: what the folder holds, or all for a new one]
    #[arg(long, value_name = "WEEK")]
    through: Option<String>,
    /// Go on though someone has worked on an exercise in the folder, and leave that work there
    #[arg(long)]
    keep_work: bool,
    #[command(flatten, next_help_heading = "For the trial of grading")]
    sandbox: SandboxOptions,
}

impl Handout {
    pub fn run(self, tools: Embedded) -> Result<Exit> {
        let options = HandoutOptions {
            dir: self.dir,
            through: self.through,
            keep_work: self.keep_work,
            sandbox: self.sandbox.into(),
        };
        print!("{}", handouts::hand_out(&Course::here()?, &options, tools)?.render());
        Ok(Exit::Done)
    }
}
