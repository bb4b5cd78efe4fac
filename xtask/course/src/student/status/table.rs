//! Writes the status as a table for people.

use casebook_engine::report::{self, BAD, GOOD, NOTICE, STRONG};
use casebook_engine::words::counted;

use super::row::{Row, State};
use super::survey::Survey;
use crate::plumbing::exit::Exit;

pub fn render(survey: &Survey) -> String {
    let is_handout = survey.is_handout;
    let rows = &survey.exercises;
    let width = |title: &str, cell: fn(&Row) -> &str| {
        rows.iter().map(|row| cell(row).chars().count()).fold(title.len(), usize::max)
    };
    let week = width("week", |row| &row.week);
    let name = width("exercise", |row| &row.name);
    let state = width("state", |row| row.state.words());
    let mut out =
        format!("{STRONG}{:week$}  {:name$}  {:state$}  cases passed{STRONG:#}\n", "week", "exercise", "state");
    for row in rows {
        let style = match row.state.exit() {
            Exit::Done => GOOD,
            Exit::Differs => NOTICE,
            Exit::CouldNotRun => BAD,
        };
        let tallies = row.implementations.iter().map(|tally| match is_handout {
            true => format!("{}/{}", tally.passed, tally.cases),
            false => format!("{} {}/{}", tally.name, tally.passed, tally.cases),
        });
        let tallies = tallies.collect::<Vec<_>>().join(", ");
        let words = row.state.words();
        let gap = " ".repeat(state - words.len());
        let line = format!("{:week$}  {:name$}  {style}{words}{style:#}{gap}  {tallies}", row.week, row.name);
        out += line.trim_end();
        out.push('\n');
    }
    out + &if is_handout { for_student(survey) } else { for_instructor(rows) }
}

fn for_student(Survey { exercises: rows, next, .. }: &Survey) -> String {
    let done = rows.iter().filter(|row| row.state == State::Done).count();
    let mut out = format!("\n{done} of {} done\n", counted(rows.len(), "exercise"));
    for row in rows {
        if let Some(first_error) = row.error.as_ref().and_then(|error| error.lines().next()) {
            out += &format!("{}: {first_error}\n", row.name);
        }
        for note in &row.notes {
            out += &format!("{}: {note}\n", row.name);
        }
    }
    if let Some(Row { name, home, .. }) = rows.iter().find(|row| Some(&row.name) == next.as_ref()) {
        let verb_command = home.conventions.words.verb_command;
        out += &format!("next: {name}; run `{}`, or `{verb_command} watch`\n", home.test_command());
    }
    out
}

fn for_instructor(rows: &[Row]) -> String {
    let unsettled: Vec<_> = rows.iter().filter(|row| row.state.exit() != Exit::Done).collect();
    let mut out = format!("\n{} of {} as declared\n", rows.len() - unsettled.len(), counted(rows.len(), "exercise"));
    out.extend(rows.iter().flat_map(|row| &row.notes).map(|note| format!("note: {note}\n")));
    for row in unsettled {
        let failed: Vec<_> =
            row.tests.iter().filter(|test| test.failure.is_some()).map(|test| test.name.clone()).collect();
        let first_error = row.error.as_ref().and_then(|error| error.lines().next());
        let cause = first_error.map_or_else(|| report::some_of(&failed, 2), str::to_owned);
        out += &format!("{}: {cause}\n  see `{}`\n", row.name, row.home.test_command());
    }
    out
}
