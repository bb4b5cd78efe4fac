//! Runs exercises' tests, in any language, as `cargo test` runs a Rust exercise's.

use std::process::Command;

use anyhow::{Result, bail, ensure};
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::exercise::{Exercise, Scope, Slot};
use casebook_engine::home::Enclosure;
use casebook_engine::outcome::Outcome;
use casebook_engine::report::{self, BAD, STRONG, diagnosis, failure, summary, transcript};
use casebook_engine::runner::Purpose;
use casebook_engine::words::{self, counted};
use serde::Serialize;

use crate::build::{self, Ready, Unready};
use crate::course::{Course, Entry};
use crate::exit::Exit;
use crate::run::Run;

/// A beginner reads the first failure, and a long list would push it out of sight.
const MOST_FAILURES_SHOWN: usize = 3;

/// This says which tests to run.
pub struct Choice {
    pub exercise: Option<String>,
    pub language: Option<String>,
    /// These are whole names of tests. With none, all the usual tests are run.
    pub exact: Vec<String>,
}

/// This is what came of one exercise's tests.
#[derive(Serialize)]
pub struct Tested {
    pub name: String,
    /// This says why the exercise was not run.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    tests: Vec<Test>,
    #[serde(skip)]
    pub text: String,
    #[serde(skip)]
    pub exit: Exit,
}

#[derive(Serialize)]
struct Test {
    name: String,
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<String>,
}

impl Choice {
    fn entries<'a>(&self, course: &'a Course) -> Result<Vec<&'a Entry>> {
        let here = crate::files::resolved(&std::env::current_dir()?);
        let around = course.entries.iter().find(|entry| here.starts_with(&entry.home.dir)).map(Entry::name);
        let named = self.exact.first().and_then(|name| name.split("::").next());
        let mut entries = course.select(self.exercise.as_deref().or(named).or(around))?;
        if entries.len() > 1 || self.exercise.is_none() {
            course.refuse_strays("")?;
        }
        if let Some(language) = &self.language {
            entries.retain(|entry| entry.home.conventions.name == language);
            ensure!(!entries.is_empty(), "no exercise here is in {language}");
        }
        Ok(entries)
    }

    /// Gives the slots to run, and whether the transcript is to be compared too.
    fn tests_of(&self, exercise: &Exercise) -> Result<(Vec<Slot>, bool)> {
        let has_transcript = matches!(exercise.home.enclosure, Enclosure::Course);
        let mut slots = exercise.usual_slots();
        if self.exact.is_empty() || has_transcript && self.exact.contains(&transcript_name(exercise)) {
            return Ok((slots, has_transcript));
        }
        if let Some(candidate) =
            exercise.declarations.position(CANDIDATE).filter(|_| exercise.home.handed_out().is_some())
        {
            slots.extend(exercise.slots_of(candidate, Scope::Public));
        }
        let names: Vec<_> = slots.iter().map(|slot| exercise.test_name(*slot)).collect();
        if let Some(unknown) = self.exact.iter().find(|name| !names.contains(name)) {
            let nearest = words::nearest(unknown, &Vec::from_iter(names.iter().map(String::as_str)));
            let remedy = nearest.map(|name| format!("; did you mean `{}`?", name.escape_debug()));
            bail!("there is no test `{}`{}", unknown.escape_debug(), remedy.unwrap_or_default());
        }
        slots.retain(|slot| self.exact.contains(&exercise.test_name(*slot)));
        Ok((slots, false))
    }
}

fn transcript_name(exercise: &Exercise) -> String {
    format!("{}::transcript", exercise.home.name)
}

/// Runs the chosen tests, and gives each exercise's results to `show` as they come.
pub fn run(choice: &Choice, mut show: impl FnMut(Tested)) -> Result<()> {
    let course = Course::here()?;
    let entries = choice.entries(&course)?;
    for (entry, ready) in entries.iter().zip(build::all(&course, &entries)?) {
        show(match ready {
            Ok(ready) => test(&ready, choice)?,
            Err(unready) => not_run(entry, &unready),
        });
    }
    Ok(())
}

/// Names the chosen tests, and runs none.
pub fn list(choice: &Choice) -> Result<Vec<String>> {
    let course = Course::here()?;
    let entries = choice.entries(&course)?;
    let mut names = Vec::new();
    for (entry, ready) in entries.iter().zip(build::all(&course, &entries)?) {
        let exercise = ready.map_err(|unready| unready.into_error(entry))?.exercise;
        let (slots, has_transcript) = choice.tests_of(&exercise)?;
        names.extend(slots.into_iter().map(|slot| exercise.test_name(slot)));
        names.extend(has_transcript.then(|| transcript_name(&exercise)));
    }
    Ok(names)
}

/// Gives the command that runs one case where a debugger can follow it.
pub fn debugger(choice: &Choice, case: &str) -> Result<Command> {
    let course = Course::here()?;
    let [entry] = choice.entries(&course)?[..] else { bail!("`--debug` runs one case, so name its exercise too") };
    let exercise = build::one(&course, entry)?.exercise;
    entry.language.debugger(&exercise, exercise.case_for_a_debugger(case).map_err(anyhow::Error::msg)?)
}

fn not_run(entry: &Entry, unready: &Unready) -> Tested {
    let mut text = format!("{unready}\n\n{STRONG}{}{STRONG:#}: {BAD}{}{BAD:#}\n", entry.name(), unready.headline());
    text.extend(unready.hint(entry).map(|hint| format!("  hint: {hint}\n")));
    text.extend(diagnosis::misplaced_edits(&entry.home).iter().map(|note| format!("  note: {note}\n")));
    let error = Some(report::plain(&text));
    Tested { name: entry.name().to_owned(), error, tests: Vec::new(), text, exit: Exit::CouldNotRun }
}

fn test(Ready { exercise, runnable }: &Ready, choice: &Choice) -> Result<Tested> {
    let (slots, has_transcript) = choice.tests_of(exercise)?;
    let runner = runnable.runner(Purpose::Feedback);
    let run = Run::of(exercise, &runner, &slots)?;
    let mut tests = Vec::new();
    for (slot, seen) in &run.seen {
        let failure = (!seen.verdict.as_declared()).then(|| failure::message(exercise, *slot, seen));
        tests.push(Test::new(exercise.test_name(*slot), failure.as_deref()));
    }
    let mut text = first_failures(&run, if choice.exact.is_empty() { MOST_FAILURES_SHOWN } else { usize::MAX });
    let mut exit = run.exit();
    if has_transcript {
        let failure = match run.transcript() {
            Some(written) => transcript::compare_with_reference(&exercise.home, &written).err(),
            None => Some(transcript::why_there_is_none(&names_of_failures(&run))),
        };
        if let Some(stale) = failure.as_ref().filter(|_| exit == Exit::Done) {
            text += &format!("{stale}\n\n");
            exit = Exit::Differs;
        }
        tests.push(Test::new(transcript_name(exercise), failure.as_deref()));
    }
    text += &match exercise.home.handed_out() {
        _ if !choice.exact.is_empty() => {
            let passed = tests.iter().filter(|test| test.passed).count();
            format!("{passed} of {} passed\n", counted(tests.len(), "test"))
        }
        Some(_) => diagnosis::for_student(exercise, &run.verdicts_with_review(&runner)?).unwrap_or_default(),
        None => summary::render(exercise, &run.verdicts()),
    };
    Ok(Tested { name: exercise.home.name.clone(), error: None, tests, text: text + &run.notes(), exit })
}

impl Test {
    fn new(name: String, failure: Option<&str>) -> Self {
        Self { name, passed: failure.is_none(), failure: failure.map(report::plain) }
    }
}

fn names_of_failures(run: &Run) -> Vec<String> {
    run.undeclared().map(|(slot, _)| run.exercise.test_name(*slot)).collect()
}

/// Describes the first failures, and names the rest. An error that stops every case is described once.
fn first_failures(run: &Run, most: usize) -> String {
    let mut text = String::new();
    let mut shown: Vec<&Outcome> = Vec::new();
    let mut others = Vec::new();
    for (slot, seen) in run.undeclared() {
        let outcome = &seen.call.outcome;
        let is_a_repeat = matches!(outcome, Outcome::DoesNotCompile(_)) && shown.contains(&outcome);
        if is_a_repeat || shown.len() == most {
            others.push(run.exercise.test_name(*slot));
        } else {
            shown.push(outcome);
            text += &format!("{}\n\n", failure::message(run.exercise, *slot, seen));
        }
    }
    if !others.is_empty() {
        text += &format!("{BAD}also failed{BAD:#}: {}\n\n", report::some_of(&others, 8));
    }
    text
}
