//! `cargo xtask hunt`.

use std::path::PathBuf;

use anstream::{print, println};
use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_teach::hunting::{self, HuntOptions};

use super::format::Format;
use super::sandbox_options::SandboxOptions;

/// Look for inputs that the tables lack, on which code that meets every case is wrong
///
/// Given an exercise alone, it tries the repair and the variants that survive `audit`. Given a download too, it tries
/// the submissions that meet every case. A finding gives exit 1. No mark is changed.
#[derive(clap::Args)]
pub struct Hunt {
    exercise: String,
    /// A download, as `grade` takes
    submissions: Option<PathBuf>,
    /// How many new inputs to try
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    inputs: u32,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write the findings as a new hidden table of this name
    #[arg(long, value_name = "TABLE")]
    write: Option<String>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    sandbox: SandboxOptions,
}

impl Hunt {
    pub fn run(self) -> Result<Exit> {
        let options = HuntOptions {
            exercise: self.exercise,
            submissions: self.submissions,
            inputs: self.inputs as usize,
            seed: self.seed,
            write: self.write,
            sandbox: self.sandbox.into(),
        };
        let report = hunting::hunt(&Course::here()?, &options)?;
        match self.format {
            Format::Text => print!("{}", report.render()),
            Format::Json => println!("{}", serde_json::to_string_pretty(&report)?),
        }
        Ok(report.exit())
    }
}
