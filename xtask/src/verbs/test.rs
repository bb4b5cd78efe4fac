//! `casebook test` runs an exercise's cases.

use anstream::{print, println};
use anyhow::{Context, Result};
use casebook_course::exit::Exit;
use casebook_course::student::test::{self, Choice};
use casebook_engine::report::{NOTICE, visible};
use serde_json::json;

use super::format::Format;
use super::language::language_name;

/// Run an exercise's cases, and explain the first that fail
#[derive(clap::Args)]
pub struct Test {
    /// [default: the one whose folder you are in, or else all]
    exercise: Option<String>,
    /// Run only the test with this whole name. It can be repeated
    #[arg(long, value_name = "TEST")]
    exact: Vec<String>,
    /// Step through one case in a debugger. That gives no verdict
    #[arg(long, value_name = "CASE", conflicts_with_all = ["exact", "list"])]
    debug: Option<String>,
    /// Run only the exercises in this language
    #[arg(long, value_parser = language_name())]
    language: Option<String>,
    /// Name the tests, and run none
    #[arg(long)]
    list: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Test {
    pub fn run(self) -> Result<Exit> {
        let choice = Choice { exercise: self.exercise, language: self.language, exact: self.exact };
        match self.debug {
            Some(case) => debug(&choice, &case, self.format),
            None if self.list => list(&choice, self.format),
            None => run(&choice, self.format),
        }
    }
}

fn run(choice: &Choice, format: Format) -> Result<Exit> {
    let mut all = Vec::new();
    test::run(choice, |tested| {
        if format == Format::Text {
            print!("{}{}", if all.is_empty() { "" } else { "\n" }, tested.text);
        }
        all.push(tested);
    })?;
    if format == Format::Json {
        println!("{:#}", json!({ "format": 1, "exercises": all }));
    }
    Ok(all.iter().map(|tested| tested.exit).max().unwrap_or(Exit::Done))
}

fn list(choice: &Choice, format: Format) -> Result<Exit> {
    let names = test::list(choice)?;
    match format {
        Format::Text => names.iter().for_each(|name| println!("{}", visible::line(name))),
        Format::Json => println!("{:#}", json!({ "format": 1, "tests": names })),
    }
    Ok(Exit::Done)
}

/// As JSON, it only describes the command, for an editor that has a debugger of its own.
fn debug(choice: &Choice, case: &str, format: Format) -> Result<Exit> {
    let mut command = test::debugger(choice, case)?;
    if format == Format::Json {
        let words = [command.get_program()].into_iter().chain(command.get_args());
        let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
        let variables = command.get_envs().map(|(name, value)| {
            (name.to_string_lossy().into_owned(), value.unwrap_or_default().to_string_lossy().into())
        });
        println!("{:#}", json!({ "command": words, "variables": serde_json::Map::from_iter(variables) }));
        return Ok(Exit::Done);
    }
    command.status().context("cannot start the debugger")?;
    println!("{NOTICE}That run was no verdict{NOTICE:#}: it had no limits and no checks.");
    // No script may take it for a pass.
    Ok(Exit::Differs)
}
