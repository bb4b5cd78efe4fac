mod answer;
mod questions;

use std::path::PathBuf;

use anstream::{print, println};
use anyhow::{Context, Result, ensure};
use casebook_engine::declarations::{CANDIDATE, DEFAULT_GENERATION, Declarations, REPAIRED};
use casebook_engine::exercise::{Exercise, Slot};
use casebook_engine::outcome::{Call, Outcome};
use casebook_engine::report::{BAD, GOOD, NOTICE, STRONG, errors, failure, visible};
use casebook_engine::runner::{Purpose, Runner};
use casebook_engine::table::{self, Case, Pin};
use casebook_engine::words::counted;

use self::answer::Answer;
use self::questions::{About, Question};
use crate::course::{Course, Entry};
use crate::exit::Exit;
use crate::record::{self, Prediction, Record};
use crate::run::Run;
use crate::{build, files};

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
        let course = Course::here()?;
        let entry = course.entry(&self.exercise)?;
        let unbuilt = tables_alone(entry)?;
        let mut questions = questions::all(&unbuilt);
        ensure!(
            !questions.is_empty(),
            "the candidate of {} gives no wrong answer on a public case of a function, so there is nothing to predict",
            entry.name()
        );
        if self.questions {
            print!("{}", questions::blank_file(&unbuilt, &questions));
            return Ok(Exit::Done);
        }
        let path =
            self.out.unwrap_or_else(|| course.scratch().join(entry.name()).join("predict")).join(record::FILE_NAME);
        files::write_json(&path, &Record::not_run(entry.name()))?;
        match &self.answers {
            Some(file) => questions::read_file(file, &mut questions)?,
            None => questions::ask(&unbuilt, &mut questions)?,
        }
        // Showing the others would give away what is still to be predicted.
        questions.retain(|question| question.answers.iter().any(|(_, answer)| answer.is_some()));
        ensure!(!questions.is_empty(), "you made no prediction, so nothing was run");
        let record = match self.hand_trace {
            true => Record { predictions: compare(&unbuilt, &questions, None)?, ..Record::hand_trace(&unbuilt)? },
            false => execute(&course, entry, &unbuilt, &questions)?,
        };
        files::write_json(&path, &record)?;
        let count = |agrees| record.predictions.iter().filter(|prediction| prediction.agrees == Some(agrees)).count();
        println!("\n{} of {} agreed", count(true), counted(record.predictions.len(), "prediction"));
        if self.hand_trace {
            println!(
                "{NOTICE}Nothing was run{NOTICE:#}: this hand trace was compared with the tables' reference values."
            );
        }
        anstream::eprintln!("record: {}", files::shown(&path));
        Ok(Exit::differs_if(count(false) > 0))
    }
}

fn tables_alone(entry: &Entry) -> Result<Exercise> {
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

/// Shows each answer beside the run, which has one outcome for each question, or else beside the tables.
fn compare(exercise: &Exercise, questions: &[Question], run: Option<(&Run, &Runner)>) -> Result<Vec<Prediction>> {
    let mut predictions = Vec::new();
    for (position, Question { at, label, answers }) in questions.iter().enumerate() {
        let case = exercise.case(*at);
        println!("\n{STRONG}{}{STRONG:#}", visible::line(label));
        for (about, answer) in answers.iter().filter_map(|(about, answer)| Some((*about, answer.as_ref()?))) {
            let (source, truth, agrees) = match (about, run, case.pin(CANDIDATE)) {
                (About::Candidate, Some((run, _)), _) => {
                    let outcome = &run.seen[position].1.call.outcome;
                    ("observed", failure::what_happened(outcome, None), Some(answer.describes(outcome, &case.rules)))
                }
                (About::Candidate, None, Some(pin)) => {
                    ("table", failure::what_is_pinned(pin), answer.describes_reference(pin, &case.rules))
                }
                _ => {
                    let required = case.expectation.as_ref().map(failure::what_is_expected);
                    let agrees = meets_contract(case, answer, run.map(|(_, runner)| runner))?;
                    ("table", required.unwrap_or("any value that passes the check".to_owned()), agrees)
                }
            };
            let mark = match agrees {
                Some(true) => format!("{GOOD}agrees{GOOD:#}"),
                Some(false) => format!("{BAD}differs{BAD:#}"),
                None => format!("{NOTICE}cannot be compared{NOTICE:#}"),
            };
            let lines = failure::field("you", &visible::line(&answer.typed)) + &failure::field(source, &truth);
            println!("  what {}: {mark}\n    {}", about.prompt(), lines.trim_end().replace('\n', "\n    "));
            let table = exercise.table(*at).name.clone();
            let id = case.id.clone();
            predictions.push(Prediction {
                table,
                id,
                about: about.name().to_owned(),
                answer: answer.typed.clone(),
                agrees,
            });
        }
        case.why.iter().for_each(|why| println!("  why: {}", visible::line(why)));
    }
    Ok(predictions)
}

fn meets_contract(case: &Case, answer: &Answer, runner: Option<&Runner>) -> Result<Option<bool>> {
    if let Some(expectation) = &case.expectation {
        return Ok(answer.describes_reference(&Pin::Finishes(expectation.clone()), &case.rules));
    }
    let (Some(runner), Some(values)) = (runner, answer.whole_values()) else { return Ok(None) };
    for value in values {
        let call = Call::from(Outcome::Returns(value.clone()));
        if runner.assess(REPAIRED, case, vec![call])?.verdict.passed() {
            return Ok(Some(true));
        }
    }
    Ok(Some(false))
}
