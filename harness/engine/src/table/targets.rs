//! Works out from the pins which implementations a student's cases are run on.

use super::{Table, TableError};
use crate::declarations::{CANDIDATE, Declarations, REPAIRED};
use crate::home::Home;
use crate::value::quoted;
use crate::words;

pub struct Targets<'a> {
    /// The flawed implementations that meet every public case. A student's cases are to catch them.
    pub wrong: Vec<&'a str>,
    /// `repaired`, and then the proposals that no case pins. A valid case is one that they all meet.
    pub right: Vec<&'a str>,
}

impl<'a> Targets<'a> {
    pub fn of(tables: &[Table], declarations: &'a Declarations) -> Self {
        let is_pinned =
            |name: &str, publicly: bool| tables.iter().any(|table| !(publicly && table.hidden) && pins(table, name));
        let meet_public_cases = declarations.flawed().filter(|name| !is_pinned(name, true));
        let (right, wrong): (Vec<_>, _) =
            meet_public_cases.partition(|name| declarations.is_proposal(name) && !is_pinned(name, false));
        Self { wrong, right: [REPAIRED].into_iter().chain(right).collect() }
    }
}

fn pins(table: &Table, name: &str) -> bool {
    table.cases.iter().any(|case| case.pin(name).is_some())
}

pub(super) fn check(tables: &[Table], home: &Home, declarations: &Declarations, errors: &mut Vec<TableError>) {
    let mut note = |problem: String, remedy: &str, about_pins: bool| {
        errors.push(TableError { about_pins, ..TableError::general(problem, remedy) });
    };
    let others: Vec<_> = declarations.flawed().filter(|name| *name != CANDIDATE).collect();
    for name in declarations.proposals.iter().filter(|name| !others.contains(&name.as_str())) {
        let problem = format!(
            "`{name}` cannot be a proposal: that is an implementation in the `use` line, besides `{CANDIDATE}` and `{REPAIRED}`"
        );
        note(problem, &words::suggest(name, &others), false);
    }
    if home.handed_out().is_some() {
        return;
    }
    let Some(own) = tables.iter().find(|table| table.own.is_some()) else {
        if !declarations.proposals.is_empty() {
            let problem = format!("{} has proposals, but no table in which students can refute them", home.name);
            note(problem, r#"add one with "by": "student", which holds the model answer"#, false);
        }
        return;
    };
    let path = &own.source.path;
    let targets = Targets::of(tables, declarations);
    if targets.wrong.is_empty() {
        let problem = format!(
            "no flawed implementation of {} meets every public case, so a student's cases have nothing to catch",
            home.name
        );
        note(problem, &format!("add a near miss or a wrong proposal, and a case in {path} that it fails"), true);
    }
    for name in targets.wrong.iter().filter(|name| !pins(own, name)) {
        let problem = format!("`{name}` meets every public case, and the model answer in {path} does not catch it");
        note(problem, &format!("add a case there that it fails, and run `{}`", home.command("pin")), true);
    }
    for table in tables.iter().filter(|table| !table.hidden) {
        for name in declarations.proposals.iter().filter(|name| pins(table, name)) {
            let problem = format!("the proposal `{name}` fails a case of {}, which is handed out", table.source.path);
            note(problem, &format!("mend the proposal, or move the case to {path}"), true);
        }
        let secrets = targets.wrong.iter().chain(&targets.right[1..]).filter(|name| **name != CANDIDATE);
        let is_named = |name: &&&str| {
            table.source.text.split(&quoted(name)).skip(1).any(|rest| rest.trim_start().starts_with(':'))
        };
        for name in secrets.filter(is_named) {
            let problem = format!(
                "{} is handed out, and names `{name}`, which students are to find out about",
                table.source.path
            );
            note(problem, &format!("move its `mistakes` sentence to {path}, and take it out of `fails`"), true);
        }
    }
}
