//! Adds one case to a student's own table. It shows what their code answers, and asks what the contract says.

mod typed;

use std::io::{self, Write};
use std::path::PathBuf;

use anstream::{print, println};
use anyhow::{Context, Result, bail, ensure};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::{Exercise, Scope};
use casebook_engine::outcome::Outcome;
use casebook_engine::report::{errors, failure};
use casebook_engine::runner::{Coverage, Purpose, Runner};
use casebook_engine::table::{Case, HandedIn, Kind, Table};
use casebook_engine::value::{self, Value};
use casebook_engine::words;

use super::predict::tables_alone;
use crate::build::{self, Unready};
use crate::course::Course;
use crate::files;
use crate::table_text::Draft;

const QUESTION: &str = "What does the contract say? Type a value, or `error: TEXT`. Type `same` if your code is right, or\n\
                        `/PART = VALUE` if it is right but for that part. An empty line adds no case.";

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
    ensure!(
        table.cases.len() < own.max_cases,
        "only {} cases count, and {path} has them; remove one first",
        own.max_cases
    );

    let case = Case { input: input(&exercise, table, new)?, ..own.template.clone() };
    print!("{}", failure::whole_input(&case.input));
    let outcome = runner.map(|runner| answer_of_own_code(&exercise, &runner, table, &case)).transpose()?;
    let said =
        outcome.as_ref().map_or("it does not compile".to_owned(), |it| failure::what_happened(it, Some(case.limits)));
    print!("{}", failure::field("yours", &said));

    let mut keys = vec![("id", Draft::text(&new.id)), ("input", Draft::of(&case.input))];
    // A table's check judges any answer, so its cases need none.
    if case.checks.is_empty() || new.answer.is_some() {
        let typed = new.answer.clone().map_or_else(ask, Ok)?;
        let Some((key, value)) = expectation(&typed, outcome, case.kind)? else { return Ok(None) };
        keys.push((key, Draft::of(&value)));
    }
    let text = with_case(&files::read_text(&table.path)?, &Draft::object(keys))?;
    let handed_in = HandedIn::read(&exercise.home, &exercise.tables, text.as_bytes());
    let invalid = handed_in.map_or_else(Some, |it| it.invalid_cases.into_iter().next_back().map(|case| case.error));
    if let Some(error) = invalid {
        bail!("grading would not take that case, so it was not added\n\n{}", errors::one(&error));
    }
    files::rewrite(&table.path, &text)?;
    Ok(Some(path.clone()))
}

fn input(exercise: &Exercise, table: &Table, new: &NewCase) -> Result<Value> {
    let mut cases = exercise.cases(Scope::All);
    cases.retain(|at| exercise.table(*at).function == table.function);
    let mut input = Value::Null;
    if let Some(id) = &new.like {
        let ids: Vec<_> = cases.iter().map(|at| &*exercise.case(*at).id).collect();
        let found = cases.iter().find(|at| exercise.case(**at).id == *id || exercise.case_name(**at) == *id);
        let at = found
            .with_context(|| format!("there is no such case of `{}`; {}", table.function, words::suggest(id, &ids)))?;
        input = exercise.case(*at).input.clone();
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

fn ask() -> Result<String> {
    println!("{QUESTION}");
    print!("contract: ");
    io::stdout().flush()?;
    Ok(io::stdin().lines().next().transpose()?.unwrap_or_default())
}

/// Gives the key and the value that state what was typed. An empty line gives none.
fn expectation(typed: &str, own: Option<Outcome>, kind: Kind) -> Result<Option<(&'static str, Value)>> {
    let typed = typed.trim();
    let (word, message) = typed.split_once(':').unwrap_or((typed, ""));
    let returned = match &own {
        // What a program prints to stderr, and the files that it leaves, count only where a case asks for them.
        Some(Outcome::Returns(run)) if kind == Kind::Program => {
            Some(Value::object(["stdout", "exit"].into_iter().filter_map(|key| Some((key, run.get(key)?.clone())))))
        }
        Some(Outcome::Returns(value)) => Some(value.clone()),
        _ => None,
    };
    let no_answer = "your code gave no answer to start from; type the whole of the contract's";
    let change = typed.strip_prefix('/').and_then(|it| it.split_once('='));
    Ok(Some(match (&*word.to_lowercase(), change, own) {
        _ if typed.is_empty() => return Ok(None),
        ("same", _, Some(Outcome::Error(message))) => ("error", message.as_str().into()),
        ("same", ..) => ("expected", returned.context(no_answer)?),
        ("error", ..) => ("error", message.trim().into()),
        ("panic", ..) => ("panics", message.trim().into()),
        (_, Some((path, text)), _) => {
            let mut whole = returned.context(no_answer)?;
            let part = typed::part(&mut whole, path)?;
            *part = typed::value(text.trim(), Some(part))?;
            ("expected", whole)
        }
        _ => ("expected", typed::value(typed, returned.as_ref())?),
    }))
}

/// Puts `case` last in the table, and leaves every other character as it is.
fn with_case(table: &str, case: &Draft) -> Result<String> {
    let root = value::parse(table).ok().context("the table changed while you answered")?;
    let cases = root.get("cases").context("the table has lost its `cases`")?;
    let text = case.laid_out(4, "    ", "  ");
    let (place, added) = match cases.items().last() {
        Some(last) => (last.span.end..last.span.end, format!(",\n    {text}")),
        None => (cases.span.clone(), format!("[\n    {text}\n  ]")),
    };
    Ok([&table[..place.start], &files::with_line_ends_of(table, &added), &table[place.end..]].concat())
}
