//! Adds one case to a student's own table. It shows what their code answers, and asks what the contract says.

mod answer;
mod typed;

use std::path::PathBuf;

use anstream::print;
use anyhow::{Context, Result, bail, ensure};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::{Exercise, Scope};
use casebook_engine::outcome::Outcome;
use casebook_engine::report::{failure, visible};
use casebook_engine::runner::{Coverage, Purpose, Runner};
use casebook_engine::table::{Case, HandedIn, Table};
use casebook_engine::value::Value;
use casebook_engine::words;

use self::answer::Asking;
use super::predict::tables_alone;
use crate::build::{self, Unready};
use crate::course::Course;
use crate::files;
use crate::table_text::{self, Draft};

/// The input starts as that of the case `like`. Then `values` and `files` replace their parts, in that order.
pub struct NewCase {
    pub id: String,
    pub like: Option<String>,
    /// Each has the path of a part. That of the whole input is empty.
    pub values: Vec<(String, String)>,
    pub files: Vec<(String, PathBuf)>,
    /// Without this, the student is asked.
    pub answer: Option<String>,
}

/// Gives the table's path, if the case was added.
pub fn run(exercise: &str, new: &NewCase) -> Result<Option<String>> {
    let course = Course::here()?;
    let entry = course.entry(exercise)?;
    let (exercise, runner) = match build::all(&course, &[entry])?.remove(0) {
        Ok(ready) => (ready.exercise, Some(ready.runnable.runner(Purpose::Feedback))),
        // Cases earn their part of the mark whatever the code does.
        Err(Unready::DoesNotCompile(_)) => (tables_alone(entry)?, None),
        Err(unready) => return Err(unready.into_error(entry)),
    };
    let (position, own) =
        exercise.own_table().with_context(|| format!("{} has no table for cases of your own", entry.name()))?;
    let table = &exercise.tables[position];
    let path = &table.source.path;
    ensure!(table.cases.iter().all(|case| case.id != new.id), "{path} has a case `{}` already", new.id.escape_debug());
    let most = own.max_cases;
    ensure!(table.cases.len() < most, "only {most} cases count, and you have them; delete one from {path} first");

    let is_public = |other: &&Table| !other.hidden && other.own.is_none() && other.function == table.function;
    let public: Vec<_> = exercise.tables.iter().filter(is_public).flat_map(|other| &other.cases).collect();
    let case = Case { input: input(&exercise, table, new)?, ..own.template.clone() };
    if let Some(same) = public.iter().find(|it| it.input.without_nulls() == case.input.without_nulls()) {
        bail!("that is the input of the public case `{}`, which catches nothing; change a part with `--set`", same.id);
    }
    print!("{}", failure::field("input", &as_json(&case.input)));
    let outcome = runner.as_ref().map(|it| answer_of_own_code(&exercise, it, table, &case)).transpose()?;
    if runner.is_none() {
        print!("{}", failure::field("note", "the input was not checked, since your code does not compile"));
    }
    let asking = Asking::new(outcome, &case, &public);
    print!("{}", failure::field("yours", &asking.own_answer()));

    let mut keys = vec![("id", Draft::text(&new.id)), ("input", Draft::of(&case.input))];
    // A table's check judges any answer, so its cases need none.
    if case.checks.is_empty() || new.answer.is_some() {
        let stated = new.answer.as_deref().map_or_else(|| asking.ask(), |typed| asking.read(typed))?;
        let Some((key, value)) = stated else { return Ok(None) };
        keys.push((key, Draft::of(&value)));
    }
    let text =
        table_text::with_cases(&files::read_text(&table.path)?, &[Draft::object(keys).laid_out(4, "    ", "  ")])?;
    let added = last_case(&exercise, &text, &new.id)?;
    if let Some(runner) = runner {
        let seen = runner.assess(REPAIRED, &added, runner.calls(REPAIRED, &table.function, &added)?)?;
        if !seen.verdict.passed() {
            print!("{}", failure::field("note", &asking.difference(&added)));
        }
    }
    files::rewrite(&table.path, &text)?;
    Ok(Some(path.clone()))
}

/// A student can type this back.
fn as_json(value: &Value) -> String {
    visible::lines(&Draft::of(value).laid_out("input:    ".len(), "", "  "))
}

/// Reads the new case as grading will.
fn last_case(exercise: &Exercise, table: &str, id: &str) -> Result<Case> {
    let refusal = |cause: &str| anyhow::anyhow!("grading would not take that case, so it was not added: {cause}");
    let mut read =
        HandedIn::read(&exercise.home, &exercise.tables, table.as_bytes()).map_err(|it| refusal(&it.problem))?;
    let added = read.table.cases.pop().filter(|case| case.id == id);
    added.ok_or_else(|| refusal(read.invalid_cases.last().map_or("", |case| &case.error.problem)))
}

fn input(exercise: &Exercise, table: &Table, new: &NewCase) -> Result<Value> {
    let (cases, others): (Vec<_>, Vec<_>) =
        exercise.cases(Scope::All).into_iter().partition(|at| exercise.table(*at).function == table.function);
    let mut input = Value::Null;
    if let Some(id) = &new.like {
        let named = |cases: &[_]| {
            cases.iter().copied().find(|at| exercise.case(*at).id == *id || exercise.case_name(*at) == *id)
        };
        let at = named(&cases).with_context(|| match named(&others) {
            Some(at) => {
                format!("that case calls `{}`, and yours call `{}`", exercise.table(at).function, table.function)
            }
            None => {
                let ids: Vec<_> = cases.iter().map(|at| &*exercise.case(*at).id).collect();
                format!("there is no such case; {}", words::suggest(id, &ids))
            }
        })?;
        input = exercise.case(at).input.clone();
    }
    // Another case shows which parts are texts.
    let mut sample = cases.first().map(|at| exercise.case(*at).input.clone()).unwrap_or_default();
    for (path, text) in &new.values {
        let part = typed::part(&mut input, path)?;
        let replaced =
            if *part == Value::Null { typed::part(&mut sample, path).ok().cloned() } else { Some(part.clone()) };
        *part = typed::value(text, replaced.as_ref())?;
    }
    for (path, file) in &new.files {
        *typed::part(&mut input, path)? = typed::file(file)?;
    }
    Ok(input)
}

fn answer_of_own_code(exercise: &Exercise, runner: &Runner, table: &Table, case: &Case) -> Result<Outcome> {
    if let Some(misfit) = runner.misfit(&table.function, &case.input)? {
        bail!("that input does not fit `{}`: {misfit}", table.function);
    }
    let is_outside = matches!(exercise.coverage(runner, &table.function, &case.input)?, Coverage::Outside);
    ensure!(!is_outside, "that input is outside the contract, so the case would cost marks");
    Ok(runner.calls(REPAIRED, &table.function, case)?.remove(0).outcome)
}
