//! Finds where one exercise stands, by running what its language's own test command would run.

use std::collections::HashMap;

use anyhow::Result;
use casebook_engine::exercise::Verdicts;
use casebook_engine::home::{Enclosure, Home};
use casebook_engine::outcome::Outcome;
use casebook_engine::report::{self, diagnosis, failure, transcript, visible};
use casebook_engine::runner::Purpose;
use casebook_engine::{sources, table};
use serde::Serialize;

use crate::course::{Course, Entry};
use crate::plumbing::exit::Exit;
use crate::plumbing::{parallel, progress};
use crate::running::build::{self, Unready};
use crate::running::run::Run;

#[derive(Serialize)]
pub struct Row {
    pub week: String,
    pub name: String,
    pub state: State,
    /// This says why the exercise was not run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// These say what will not be graded, and what a student has still to do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub implementations: Vec<Tally>,
    pub tests: Vec<Test>,
    #[serde(skip)]
    pub home: Home,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    AsDeclared,
    Unexpected,
    StaleTranscript,
    NotStarted,
    InProgress,
    Done,
    DoesNotCompile,
    CannotRun,
}

impl State {
    pub fn exit(self) -> Exit {
        match self {
            Self::AsDeclared | Self::Done => Exit::Done,
            Self::Unexpected | Self::StaleTranscript | Self::NotStarted | Self::InProgress => Exit::Differs,
            Self::DoesNotCompile | Self::CannotRun => Exit::CouldNotRun,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::AsDeclared => "as declared",
            Self::Unexpected => "not as declared",
            Self::StaleTranscript => "needs bless",
            Self::NotStarted => "not edited",
            Self::InProgress => "in progress",
            Self::Done => "done",
            Self::DoesNotCompile => "does not compile",
            Self::CannotRun => "cannot be run",
        }
    }
}

#[derive(Serialize)]
pub struct Tally {
    pub name: String,
    pub passed: usize,
    pub cases: usize,
}

#[derive(Serialize)]
pub struct Test {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
}

/// Says whether the exercise is in a handout, and just as it was handed out.
pub fn is_untouched(entry: &Entry) -> bool {
    entry.home.handed_out().is_some() && sources::edited(&entry.home).is_empty()
}

/// Gives a row for every exercise of the course, in order. In a handout, one that is untouched is not run.
pub(crate) fn of_all(course: &Course) -> Result<Vec<Row>> {
    let entries = course.select(None)?;
    let mut touched = entries.clone();
    touched.retain(|entry| !is_untouched(entry));
    let built = if touched.is_empty() { Vec::new() } else { build::all(course, &touched)? };
    let built: HashMap<_, _> = touched.iter().map(|entry| entry.name()).zip(built).collect();
    let bar = progress::bar("running", entries.len());
    Ok(parallel::map(&entries, parallel::processors(), |entry| {
        let row = match built.get(entry.name()) {
            None => Row::not_run(entry, State::NotStarted, None),
            Some(Err(unready)) => Row::unready(entry, unready),
            Some(Ok(ready)) => {
                let exercise = &ready.exercise;
                let runner = ready.runnable.runner(Purpose::Feedback);
                Run::of(exercise, &runner, &exercise.usual_slots())
                    .and_then(|run| Ok(Row::of(entry, &run, &run.verdicts_with_review(&runner)?)))
                    .unwrap_or_else(|error| Row::unready(entry, &Unready::Failed(error)))
            }
        };
        bar.inc(1);
        row
    }))
}

impl Row {
    fn not_run(entry: &Entry, state: State, error: Option<String>) -> Self {
        Self {
            week: entry.week.clone(),
            name: entry.name().to_owned(),
            state,
            error: error.map(|error| report::plain(&error)),
            notes: diagnosis::misplaced_edits(&entry.home),
            implementations: Vec::new(),
            tests: Vec::new(),
            home: entry.home.clone(),
        }
    }

    pub(crate) fn unready(entry: &Entry, unready: &Unready) -> Self {
        let state =
            if matches!(unready, Unready::DoesNotCompile(_)) { State::DoesNotCompile } else { State::CannotRun };
        let mut row = Self::not_run(entry, state, Some(unready.to_string()));
        if let Some(hint) = unready.hint(entry) {
            row.notes.push(format!("hint: {hint}"));
        }
        row
    }

    /// Sums up a `run` of the exercise's usual slots. The `verdicts` are its own, and those of the review.
    pub fn of(entry: &Entry, run: &Run, verdicts: &Verdicts) -> Self {
        let mut row = Self::not_run(entry, State::CannotRun, None);
        let exercise = run.exercise;
        for (slot, observation) in &run.seen {
            let name = exercise.home.label(exercise.implementation(*slot));
            if row.implementations.last().is_none_or(|tally| tally.name != name) {
                row.implementations.push(Tally { name: name.to_owned(), passed: 0, cases: 0 });
            }
            if let Some(tally) = row.implementations.last_mut() {
                tally.passed += usize::from(observation.verdict.passed());
                tally.cases += 1;
            }
            let failure = (!observation.verdict.as_declared()).then(|| failure::message(exercise, *slot, observation));
            row.tests.push(Test { name: exercise.test_name(*slot), failure: failure.as_deref().map(report::plain) });
        }
        let is_handout = exercise.home.handed_out().is_some();
        // Only its tests' builds show what keeps an adopted crate from compiling in grading.
        let first_error = run.undeclared().find_map(|(_, seen)| match &seen.call.outcome {
            Outcome::DoesNotCompile(errors) if is_handout && exercise.home.conventions.is_adopted() => {
                errors.errors().first()
            }
            _ => None,
        });
        row.notes.extend(first_error.map(|error| visible::line(&error.headline())));
        let own_cases = report::own::unfinished(exercise, verdicts).filter(|_| is_handout);
        let to_do: Vec<_> = own_cases.into_iter().chain(diagnosis::unanswered(&exercise.home)).collect();
        let is_unfinished = !to_do.is_empty();
        row.notes.extend(to_do);
        if !is_handout {
            row.notes.extend(table::ungraded_files(&exercise.tables, &exercise.home));
        } else if run.undeclared().next().is_some()
            && run.undeclared().all(|(it, _)| exercise.table(it.at).own.is_some())
        {
            row.notes.push("the public cases pass, and one of your own does not.".to_owned());
        }
        // Where only the cases are marked, one that catches the starter is no unfinished work.
        let exit = if is_handout && exercise.is_testing_alone() && run.exit() == Exit::Differs {
            Exit::Done
        } else {
            run.exit()
        };
        row.state = match exit.max(Exit::differs_if(is_unfinished)) {
            Exit::Done | Exit::Differs if is_untouched(entry) => State::NotStarted,
            Exit::Done if is_handout && sources::has_started(&exercise.home) => State::Done,
            Exit::Done | Exit::Differs if is_handout => State::InProgress,
            Exit::Done => State::AsDeclared,
            Exit::Differs => State::Unexpected,
            Exit::CouldNotRun => State::CannotRun,
        };
        if let (Enclosure::Course, Some(text)) = (&exercise.home.enclosure, run.transcript()) {
            let failure = transcript::compare_with_reference(&exercise.home, &text).err();
            if failure.is_some() {
                row.state = State::StaleTranscript;
            }
            let name = format!("{}::transcript", row.name);
            row.tests.push(Test { name, failure: failure.as_deref().map(report::plain) });
        }
        row
    }
}
