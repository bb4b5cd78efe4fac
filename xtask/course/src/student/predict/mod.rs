//! Takes a student's predictions, and records how they compare with a run or with the tables.

mod answer;
mod compare;
mod questions;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use casebook_engine::declarations::{CANDIDATE, DEFAULT_GENERATION, Declarations};
use casebook_engine::exercise::{Exercise, Slot};
use casebook_engine::report::errors;
use casebook_engine::runner::Purpose;
use casebook_engine::table;

use self::compare::compare;
use self::questions::Question;
use crate::course::{Course, Entry};
use crate::plumbing::exit::Exit;
use crate::plumbing::files;
use crate::running::build;
use crate::running::record::{self, Record};
use crate::running::run::Run;

pub struct Options {
    /// The answers are read from this file, or else asked for.
    pub answers: Option<PathBuf>,
    /// A hand trace builds and runs nothing.
    pub hand_trace: bool,
    /// The record goes to this folder, or else to the exercise's scratch folder.
    pub out: Option<PathBuf>,
}

pub struct Tally {
    pub predictions: usize,
    pub agreed: usize,
    /// A prediction that could not be compared has neither agreed nor differed.
    pub differed: usize,
    pub record: PathBuf,
}

/// Gives the text of a file of answers to fill in.
pub fn blank_answers(exercise: &str) -> Result<String> {
    let course = Course::here()?;
    let unbuilt = tables_alone(course.entry(exercise)?)?;
    Ok(questions::blank_file(&unbuilt, &questions_of(&unbuilt)?))
}

/// Gets the answers, prints how each compares, and writes the record.
pub fn run(exercise: &str, options: Options) -> Result<Tally> {
    let course = Course::here()?;
    let entry = course.entry(exercise)?;
    let unbuilt = tables_alone(entry)?;
    let mut questions = questions_of(&unbuilt)?;
    let folder = options.out.unwrap_or_else(|| course.scratch().join(entry.name()).join("predict"));
    let path = folder.join(record::FILE_NAME);
    files::write_json(&path, &Record::not_run(entry.name()))?;
    match &options.answers {
        Some(file) => questions::read_file(file, &mut questions)?,
        None => questions::ask(&unbuilt, &mut questions)?,
    }
    // Showing the unanswered questions would give away what is still to be predicted.
    questions.retain(|question| question.answers.iter().any(|(_, answer)| answer.is_some()));
    ensure!(!questions.is_empty(), "you made no prediction, so nothing was run");
    let record = match options.hand_trace {
        true => Record { predictions: compare(&unbuilt, &questions, None)?, ..Record::hand_trace(&unbuilt)? },
        false => execute(&course, entry, &unbuilt, &questions)?,
    };
    files::write_json(&path, &record)?;
    let count = |agrees| record.predictions.iter().filter(|prediction| prediction.agrees == Some(agrees)).count();
    Ok(Tally { predictions: record.predictions.len(), agreed: count(true), differed: count(false), record: path })
}

fn questions_of(exercise: &Exercise) -> Result<Vec<Question>> {
    let questions = questions::all(exercise);
    ensure!(
        !questions.is_empty(),
        "`predict` asks about wrong answers of a function, and the public cases of {} have none, so there is nothing to predict",
        exercise.home.name
    );
    Ok(questions)
}

/// Reads the exercise's tables without building it.
pub(super) fn tables_alone(entry: &Entry) -> Result<Exercise> {
    let (tables, found) = table::load(&entry.home, None);
    ensure!(found.is_empty(), "{} cannot be run\n\n{}", entry.name(), errors::all(entry.name(), &found));
    let declarations = Declarations { generation: DEFAULT_GENERATION.to_owned(), ..Declarations::default() };
    Ok(Exercise { home: entry.home.clone(), declarations, tables })
}

fn execute(course: &Course, entry: &Entry, asked: &Exercise, questions: &[Question]) -> Result<Record> {
    let sources = record::source_hashes(&entry.home)?;
    let ready = build::one(course, entry)?;
    let exercise = &ready.exercise;
    let runner = ready.runnable.runner(Purpose::Record);
    let texts = |exercise: &Exercise| exercise.tables.iter().map(|table| table.source.text.clone()).collect::<Vec<_>>();
    ensure!(texts(asked) == texts(exercise), "a table changed while you answered; run it again");
    let implementation = exercise.declarations.position(CANDIDATE).context("this exercise has no candidate")?;
    let slots: Vec<_> = questions.iter().map(|question| Slot { implementation, at: question.at }).collect();
    let run = Run::of(exercise, &runner, &slots)?;
    ensure!(
        run.exit() == Exit::Done,
        "the candidate is not the one that the tables describe\n\n{}",
        run.failures().trim_end()
    );
    Ok(Record {
        predictions: compare(exercise, questions, Some((&run, &runner)))?,
        ..Record::executed(&run, &sources)?
    })
}
