mod junit;
pub mod row;
mod table;

use anstream::{eprintln, print, println};
use anyhow::Result;
use casebook_engine::report::BAD;

use self::row::{Row, State};
use crate::course::Course;
use crate::exit::Exit;

/// Run every exercise, and show the weeks in one table
#[derive(clap::Args)]
pub struct Status {
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
}

#[derive(serde::Serialize)]
struct Survey {
    format: u32,
    exercises: Vec<Row>,
    /// In a handout, the first exercise that is not done.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
    /// Exercises that cargo would not run.
    errors: Vec<String>,
}

impl Status {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        let rows = row::of_all(&course)?;
        let next = rows.iter().find(|row| course.is_handout() && row.state != State::Done).map(|row| row.name.clone());
        let survey = Survey { format: 1, exercises: rows, next, errors: course.strays() };
        match self.format {
            Format::Text => print!("{}", table::render(&survey, course.is_handout())),
            Format::Json => println!("{}", serde_json::to_string_pretty(&survey)?),
            Format::Junit => print!("{}", junit::render(&survey)?),
        }
        for error in &survey.errors {
            eprintln!("{BAD}error{BAD:#}: {error}");
        }
        let strays = (!survey.errors.is_empty()).then_some(Exit::CouldNotRun);
        Ok(survey.exercises.iter().map(|row| row.state.exit()).chain(strays).max().unwrap_or(Exit::Done))
    }
}
