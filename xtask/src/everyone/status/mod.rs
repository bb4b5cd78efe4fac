mod junit;
mod row;
mod table;

use anstream::{eprintln, print, println};
use anyhow::Result;
use casebook::report::BAD;

use self::row::Row;
use crate::course::Course;
use crate::exit::Exit;
use crate::{build, parallel, progress};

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
    /// Exercises that cargo would not run.
    errors: Vec<String>,
}

impl Status {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        let entries = course.select(None)?;
        let built: Vec<_> = entries.iter().zip(build::all(&course, &entries)?).collect();
        let bar = progress::bar("running", built.len());
        let rows = parallel::map(&built, parallel::processors(), |(entry, ready)| {
            let row = Row::observe(entry, ready.as_ref());
            bar.inc(1);
            row
        });
        drop(bar);
        let survey = Survey { format: 1, exercises: rows, errors: course.strays() };
        match self.format {
            Format::Text => print!("{}", table::render(&survey)),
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
