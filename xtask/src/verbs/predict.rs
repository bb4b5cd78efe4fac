//! `cargo xtask predict` compares a student's predictions with what happens.

use std::path::PathBuf;

use anstream::{eprintln, print, println};
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_course::student::predict::{self, Options};
use casebook_engine::report::NOTICE;
use casebook_engine::words::counted;

/// Say what the candidate gives and what the contract requires, then run it and compare
#[derive(clap::Args)]
pub struct Predict {
    exercise: String,
    /// Take the answers from a file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Print a file of answers to fill in, and stop
    #[arg(long, conflicts_with_all = ["answers", "hand_trace", "out"])]
    questions: bool,
    /// Build and run nothing: compare with the tables' reference values
    #[arg(long)]
    hand_trace: bool,
    /// The folder for observations.json [default: target/casebook/EXERCISE/predict]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Predict {
    pub fn run(self) -> Result<Exit> {
        if self.questions {
            print!("{}", predict::blank_answers(&self.exercise)?);
            return Ok(Exit::Done);
        }
        let options = Options { answers: self.answers, hand_trace: self.hand_trace, out: self.out };
        let tally = predict::run(&self.exercise, options)?;
        println!("\n{} of {} agreed", tally.agreed, counted(tally.predictions, "prediction"));
        if self.hand_trace {
            println!(
                "{NOTICE}Nothing was run{NOTICE:#}: this hand trace was compared with the tables' reference values."
            );
        }
        eprintln!("record: {}", files::shown(&tally.record));
        Ok(Exit::differs_if(tally.differed > 0))
    }
}
