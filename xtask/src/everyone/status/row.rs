//! Where one exercise stands, from a run of what `cargo test` would run.

use anyhow::Result;
use casebook::exercise::Scope;
use casebook::home::Setting;
use casebook::report::{self, failure, transcript};
use casebook::runner::Reuse;
use serde::Serialize;

use crate::build::{Ready, Unready};
use crate::course::Entry;
use crate::exit::Exit;
use crate::run::Run;

#[derive(Serialize)]
pub struct Row {
    pub week: String,
    pub name: String,
    pub state: State,
    /// Why it was not run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub implementations: Vec<Tally>,
    pub tests: Vec<Test>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    AsDeclared,
    Unexpected,
    StaleTranscript,
    DoesNotCompile,
    CannotRun,
}

impl State {
    pub fn exit(self) -> Exit {
        match self {
            Self::AsDeclared => Exit::Done,
            Self::Unexpected | Self::StaleTranscript => Exit::Differs,
            Self::DoesNotCompile | Self::CannotRun => Exit::CouldNotRun,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::AsDeclared => "as declared",
            Self::Unexpected => "not as declared",
            Self::StaleTranscript => "needs bless",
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

impl Row {
    pub fn observe(entry: &Entry, ready: Result<&Ready, &Unready>) -> Self {
        let unrun = |state, error: Option<String>| Self {
            week: entry.week.clone(),
            name: entry.name().to_owned(),
            state,
            error: error.map(|error| report::plain(&error)),
            implementations: Vec::new(),
            tests: Vec::new(),
        };
        match ready {
            Err(unready @ Unready::DoesNotCompile(_)) => unrun(State::DoesNotCompile, Some(unready.to_string())),
            Err(unready) => unrun(State::CannotRun, Some(unready.to_string())),
            Ok(ready) => unrun(State::CannotRun, None)
                .filled(ready)
                .unwrap_or_else(|error| unrun(State::CannotRun, Some(format!("{error:#}")))),
        }
    }

    fn filled(mut self, ready: &Ready) -> Result<Self> {
        let exercise = &ready.exercise;
        let runner = ready.runner(Reuse::where_safe(&exercise.home.dir));
        let run = Run::of(exercise, &runner, &exercise.slots(Scope::All))?;
        for (slot, observation) in &run.seen {
            let name = exercise.implementation(*slot);
            if self.implementations.last().is_none_or(|tally| tally.name != name) {
                self.implementations.push(Tally { name: name.to_owned(), passed: 0, cases: 0 });
            }
            if let Some(tally) = self.implementations.last_mut() {
                tally.passed += usize::from(observation.verdict.passed());
                tally.cases += 1;
            }
            let failure = (!observation.verdict.as_declared()).then(|| failure::message(exercise, *slot, observation));
            self.tests.push(Test { name: exercise.test_name(*slot), failure: failure.as_deref().map(report::plain) });
        }
        self.state = match run.exit() {
            Exit::Done => State::AsDeclared,
            Exit::Differs => State::Unexpected,
            Exit::CouldNotRun => State::CannotRun,
        };
        if let (Setting::Course, Some(text)) = (&exercise.home.setting, run.transcript()) {
            let failure = transcript::compare_with_reference(&exercise.home, &text).err();
            if failure.is_some() {
                self.state = State::StaleTranscript;
            }
            let name = format!("{}::transcript", self.name);
            self.tests.push(Test { name, failure: failure.as_deref().map(report::plain) });
        }
        Ok(self)
    }
}
