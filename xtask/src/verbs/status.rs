//! `cargo xtask status` shows where every exercise stands.

use anstream::{eprintln, print, println};
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_course::student::status::survey::Survey;
use casebook_course::student::status::{junit, table};
use casebook_engine::report::BAD;

/// Run every exercise, and show the weeks in one table
#[derive(clap::Args)]
pub struct Status {
    #[arg(long, value_enum, default_value = "text")]
    format: StatusFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StatusFormat {
    Text,
    Json,
    Junit,
}

impl Status {
    pub fn run(self) -> Result<Exit> {
        let survey = Survey::here()?;
        match self.format {
            StatusFormat::Text => print!("{}", table::render(&survey)),
            StatusFormat::Json => println!("{}", serde_json::to_string_pretty(&survey)?),
            StatusFormat::Junit => print!("{}", junit::render(&survey)?),
        }
        for error in &survey.errors {
            eprintln!("{BAD}error{BAD:#}: {error}");
        }
        Ok(survey.exit())
    }
}
