//! Findings as a hidden table, pinned so that the course stays green.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use casebook_course::build::Ready;
use casebook_course::files;
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::exercise::Exercise;
use casebook_engine::runner::Purpose;
use casebook_engine::table::{Kind, Pin, Targets};
use casebook_engine::value::Value;

use super::case_text;
use super::confirm::Finding;
use crate::authoring::pin::describe;
use crate::languages;
use casebook_course::table_text::Draft;

const CAUTION: &str = "Each expectation was observed from the repair, and must be read \
                           against the contract before it counts.";

/// A finding, with what the flawed implementations do on it.
pub(crate) struct NewCase<'a> {
    pub(crate) finding: &'a Finding,
    pins: Vec<(String, Pin)>,
    pub(crate) candidate_passed: bool,
}

pub(crate) struct NewTables<'a> {
    exercise: &'a Exercise,
    pub cases: Vec<NewCase<'a>>,
    /// These say why other findings can be no cases.
    pub(crate) warnings: Vec<String>,
}

impl<'a> NewTables<'a> {
    /// Says where `--write` puts its table. A bare name is one in the exercise's `cases/`.
    pub(crate) fn path(dir: &Path, table: &str) -> Result<PathBuf> {
        let file = if table.ends_with(".json") { table.to_owned() } else { format!("{table}.json") };
        let path = if table.contains(std::path::is_separator) { file.into() } else { dir.join("cases").join(file) };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_plain =
            name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        ensure!(is_plain, "name the table with letters, digits, `-` and `_`, as in `--write hunted`");
        require_unused(&path).map(|()| path)
    }

    pub(crate) fn of(ready: &'a Ready, findings: &'a [Finding]) -> Result<Self> {
        let exercise = &ready.exercise;
        let runner = ready.runnable.runner(Purpose::Record);
        let mut tables = Self { exercise, cases: Vec::new(), warnings: Vec::new() };
        let right = Targets::of(&exercise.tables, &exercise.declarations).right;
        'findings: for (number, finding) in (1..).zip(findings).filter(|(_, finding)| finding.generated.is_sound()) {
            let function = &exercise.declarations.functions[finding.generated.function];
            let case = &finding.generated.case;
            if case.expectation.is_none() && case.checks.is_empty() {
                tables.warnings.push(format!("finding {number} can be no case, since no one check says what is right"));
                continue;
            }
            let mut pins = Vec::new();
            for name in exercise.declarations.flawed() {
                let seen = runner.observe(name, function, case)?;
                let is_steady = seen.another_time.is_none() && !seen.verdict.is_undecided();
                match describe::of(languages::of(&exercise.home), &seen.call.outcome, &case.rules).filter(|_| is_steady)
                {
                    _ if seen.verdict.passed() => {}
                    _ if right.contains(&name) => {
                        tables.warnings.push(format!(
                            "finding {number} can be no case until `{name}` is mended, or the model answer refutes it"
                        ));
                        continue 'findings;
                    }
                    Some(pin) => pins.push((name.to_owned(), pin)),
                    None => {
                        tables.warnings.push(format!(
                            "finding {number} can be no case, since no pin describes what `{name}` does on it"
                        ));
                        continue 'findings;
                    }
                }
            }
            let candidate_passed = pins.iter().all(|(name, _)| name != CANDIDATE);
            tables.cases.push(NewCase { finding, pins, candidate_passed });
        }
        Ok(tables)
    }

    /// A table has one function, so a second function's goes beside `path`. Gives the files that it wrote.
    pub(crate) fn write(&self, path: &Path) -> Result<Vec<PathBuf>> {
        let xtask = self.exercise.home.conventions.words.verb_command;
        let mut tables = Vec::new();
        for (index, function) in self.exercise.declarations.functions.iter().enumerate() {
            let own = self.cases.iter().filter(|case| case.finding.generated.function == index);
            // A case has room for one check, and its table for the other.
            let open = own.clone().map(|it| &it.finding.generated.case).find(|case| case.expectation.is_none());
            let check = open.and_then(|case| case.checks.get(1)).map(|name| ("check", Draft::text(name)));
            let cases: Vec<_> =
                (1..).zip(own).map(|(number, case)| case_text::draft(number, case.finding, &case.pins)).collect();
            if cases.is_empty() {
                continue;
            }
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let path = if tables.is_empty() {
                path.to_owned()
            } else {
                path.with_file_name(format!("{stem}-{function}.json"))
            };
            let schema =
                self.exercise.tables.iter().filter(|table| table.path.parent() == path.parent()).find_map(|table| {
                    Some(("$schema", Draft::of(Value::parse(&table.source.text).ok()?.get("$schema")?)))
                });
            let kind =
                if self.exercise.declarations.programs.contains(function) { Kind::Program } else { Kind::Function };
            let keys = [
                ("description", Draft::text(&format!("Found by `{xtask} hunt`. {CAUTION}"))),
                (kind.key(), Draft::text(function)),
                ("hidden", Draft::of(&Value::Bool(true))),
            ];
            let table =
                Draft::object(schema.into_iter().chain(keys).chain(check).chain([("cases", Draft::Array(cases))]));
            require_unused(&path)?;
            tables.push((path, table.on_lines("", "  ") + "\n"));
        }
        let write = |(path, text): (PathBuf, String)| files::write(&path, text).map(|()| path);
        tables.into_iter().map(write).collect::<Result<_>>().context("cannot write the table")
    }
}

fn require_unused(path: &Path) -> Result<()> {
    ensure!(
        path.symlink_metadata().is_err(),
        "{} is there already, and `hunt` overwrites nothing; give another name",
        files::shown(path)
    );
    Ok(())
}
