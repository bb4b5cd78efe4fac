//! Defines `observations.json`, the record of everything that a run observed.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use casebook_engine::exercise::{Exercise, Scope, Slot};
use casebook_engine::hash;
use casebook_engine::home::Home;
use casebook_engine::judge::Checked;
use casebook_engine::outcome::Outcome;
use casebook_engine::runner::Observation;
use casebook_engine::table::Expectation;
use casebook_engine::value::{Rules, Value};
use serde::{Deserialize, Serialize};

use crate::plumbing::files;
use crate::plumbing::json::{Json, present};
use crate::running::run::Run;

pub const FILE_NAME: &str = "observations.json";
/// `submit` hands in an exercise's predictions under this name.
pub const PREDICTIONS: &str = "predictions.json";
const FORMAT: u32 = 1;

/// Each file's hash is kept by its `/` path from the root.
pub type Hashes = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub exercise: String,
    pub evidence: Evidence,
    pub(crate) generation: Option<String>,
    pub result: RunResult,
    /// This is set if only some of the public tests were asked for.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    pub source_sha256: Hashes,
    pub observations: Vec<Recorded>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub predictions: Vec<Prediction>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    Executed,
    HandTrace,
    None,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RunResult {
    AsDeclared,
    Unexpected,
    NotRun,
}

impl RunResult {
    pub fn name(self) -> &'static str {
        match self {
            Self::AsDeclared => "as-declared",
            Self::Unexpected => "unexpected",
            Self::NotRun => "not-run",
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Recorded {
    pub implementation: String,
    pub table: String,
    pub id: String,
    pub input: Json,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub expected: Option<Json>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Json>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub panics: Option<Json>,
    /// This is a name, or a list of names where the table and the case each have a check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<Json>,
    pub actual: Json,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<String>,
    pub passed: bool,
    pub as_declared: bool,
}

/// This part of a record is handed in.
#[derive(Clone, Serialize, Deserialize)]
pub struct Predictions {
    pub format: u32,
    pub exercise: String,
    pub evidence: Evidence,
    #[serde(default)]
    pub predictions: Vec<Prediction>,
}

/// A prediction is what a student expected, before any run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Prediction {
    pub table: String,
    pub id: String,
    /// This is `candidate` or `contract`.
    pub about: String,
    pub answer: String,
    /// This is `null` where there was nothing to compare the answer with.
    pub agrees: Option<bool>,
}

/// Writes an outcome as a pin would, in the one order that equal outcomes share.
pub fn actual(outcome: &Outcome, rules: &Rules) -> Json {
    Json(match outcome {
        Outcome::Returns(value) => Outcome::Returns(rules.canonical(value)).to_value(),
        other => other.to_value(),
    })
}

impl Recorded {
    pub fn new(exercise: &Exercise, slot: Slot, observation: &Observation) -> Self {
        let case = exercise.case(slot.at);
        let mut expected = None;
        let mut error = None;
        let mut panics = None;
        match &case.expectation {
            Some(Expectation::Returns(value)) => expected = Some(Json(case.rules.canonical(value))),
            Some(Expectation::Error(pattern)) => error = Some(Json(pattern.to_value())),
            Some(Expectation::Panics(pattern)) => panics = Some(Json(pattern.to_value())),
            None => {}
        }
        Self {
            implementation: exercise.implementation(slot).to_owned(),
            table: exercise.table(slot.at).name.clone(),
            id: case.id.clone(),
            input: Json(Rules::default().canonical(&case.input)),
            expected,
            error,
            panics,
            check: match case.checks.as_slice() {
                [] => None,
                [name] => Some(Json(name.as_str().into())),
                names => Some(Json(Value::Array(names.iter().map(|name| name.as_str().into()).collect()))),
            },
            actual: actual(&observation.call.outcome, &case.rules),
            problems: match &observation.checked {
                Checked::Problems(problems) => problems.clone(),
                Checked::Broken { check, .. } => vec![format!("the check `{check}` gave no answer")],
                Checked::Outside => vec!["the input is outside `assume`".to_owned()],
            },
            passed: observation.verdict.passed(),
            as_declared: observation.verdict.as_declared(),
        }
    }
}

impl Record {
    pub(crate) fn not_run(exercise: &str) -> Self {
        Self {
            format: FORMAT,
            exercise: exercise.to_owned(),
            evidence: Evidence::None,
            generation: None,
            result: RunResult::NotRun,
            partial: false,
            source_sha256: Hashes::new(),
            observations: Vec::new(),
            predictions: Vec::new(),
        }
    }

    /// Records a run. The `sources` are the hashes from before the build, which must still hold.
    pub(crate) fn executed(run: &Run, sources: &Hashes) -> Result<Self> {
        let exercise = run.exercise;
        let unchanged = source_hashes(&exercise.home)? == *sources;
        anyhow::ensure!(unchanged, "a source of {} changed during the run; run it again", exercise.home.name);
        Ok(Self {
            evidence: Evidence::Executed,
            generation: Some(exercise.declarations.generation.clone()),
            result: if run.undeclared().next().is_none() { RunResult::AsDeclared } else { RunResult::Unexpected },
            partial: run.seen.len() < exercise.slots(Scope::Public).len(),
            source_sha256: sources.clone().into_iter().chain(table_hashes(exercise, Scope::Public)?).collect(),
            observations: run.seen.iter().map(|(slot, seen)| Recorded::new(exercise, *slot, seen)).collect(),
            ..Self::not_run(&exercise.home.name)
        })
    }

    /// Records a hand trace. Nothing was run, so it holds no observation.
    pub fn hand_trace(exercise: &Exercise) -> Result<Self> {
        let source_sha256 = table_hashes(exercise, Scope::Public)?;
        Ok(Self { evidence: Evidence::HandTrace, source_sha256, ..Self::not_run(&exercise.home.name) })
    }

    pub fn read(path: &Path) -> Result<Self> {
        files::read_stored(path, "a record", FORMAT)
    }
}

fn hashes(home: &Home, paths: impl Iterator<Item = String>) -> Result<Hashes> {
    paths.map(|path| files::read(&home.root.join(&path)).map(|bytes| (path, hash::sha256(&bytes)))).collect()
}

pub(crate) fn source_hashes(home: &Home) -> Result<Hashes> {
    hashes(home, home.conventions.inputs_in(&home.dir).iter().map(|path| home.relative(path)))
}

/// Hashes the tables in `scope`, and the fixtures that they use.
pub fn table_hashes(exercise: &Exercise, scope: Scope) -> Result<Hashes> {
    let tables = exercise.table_order(scope).into_iter().map(|index| &exercise.tables[index]);
    hashes(&exercise.home, tables.flat_map(|table| table.fixtures.iter().chain([&table.source.path]).cloned()))
}
