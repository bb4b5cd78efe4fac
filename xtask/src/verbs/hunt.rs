//! `cargo xtask hunt`.

use std::path::PathBuf;

use anstream::{print, println};
use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_teach::hunting::{self, HuntOptions};

use super::format::Format;
use super::sandbox_options::SandboxOptions;
use casebook_teach::hunting::Answer;
use std::io::{self, IsTerminal, Write};

/// Look for inputs that the tables lack, on which code that meets every case is wrong
///
/// Given an exercise alone, it tries the repair and the variants that survive `audit`. Given a download too, it tries
/// the submissions that meet every case. Where an input is unlike all of yours, it asks before it accuses. A finding or
/// an open question gives exit 1. No mark is changed.
#[derive(clap::Args)]
pub struct Hunt {
    exercise: String,
    /// A download, as `grade` takes
    submissions: Option<PathBuf>,
    /// How many new inputs to try [default: 3000, or 300 if the exercise has a program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    inputs: Option<u32>,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write the findings as a new hidden table of this name
    #[arg(long, value_name = "TABLE")]
    write: Option<String>,
    /// Answer a question, or with `all` each that has no answer. It can be repeated, and is kept in hunt.json
    #[arg(long, value_name = "ID=yes|no", value_parser = hunting::parse_answer)]
    answer: Vec<(String, Answer)>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    sandbox: SandboxOptions,
}

impl Hunt {
    pub fn run(self) -> Result<Exit> {
        let can_ask = self.format == Format::Text && io::stdin().is_terminal() && io::stdout().is_terminal();
        let options = HuntOptions {
            exercise: self.exercise,
            submissions: self.submissions,
            inputs: self.inputs.map(|count| count as usize),
            seed: self.seed,
            write: self.write,
            answers: self.answer,
            ask: can_ask.then_some(ask),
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

fn ask(question: &str) -> Option<Answer> {
    print!("{question}");
    loop {
        print!("  yes or no? (Enter leaves it open) ");
        io::stdout().flush().ok()?;
        match io::stdin().lines().next()?.ok()?.trim().to_ascii_lowercase().as_str() {
            "y" | "yes" => return Some(Answer::Yes),
            "n" | "no" => return Some(Answer::No),
            "" => return None,
            _ => {}
        }
    }
}
