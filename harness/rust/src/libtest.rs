//! Runs one `#[test]` through libtest. This is the only place that reads libtest's prose, since stable Rust gives no
//! other form.

use std::io;
use std::process::Stdio;

use casebook_engine::outcome::{Call, Crash, Outcome};
use casebook_engine::report;
use casebook_engine::table::{Limits, Listing, TEST_PASSES};
use casebook_engine::value::Misfit;
use casebook_engine::workers::Launch;

/// Two tests that are added to each file. Tests run in the order of their names, so one of the file's runs between
/// them.
pub(crate) const FIRST_TEST: &str = "A000";
pub(crate) const LAST_TEST: &str = "\u{30000}";

const SUMMARY: &str = "test result: ";
const ERROR: &str = "Error: ";
const NO_PANIC: &str = "there was no panic, though the test asks for one";

pub(super) fn arguments(test: &str) -> Vec<String> {
    ["--test-threads=1", "--nocapture", "--color=never", "--include-ignored", "--exact", FIRST_TEST, test, LAST_TEST]
        .map(str::to_owned)
        .into()
}

/// A pass takes three things: the last test's reply, libtest's count of three passes, and its exit with success.
pub(super) fn result(Call { outcome, prints, .. }: Call, ending: Option<Call>) -> Call {
    let Some(end) = ending else { return Call::new(outcome, own_prints(&prints)) };
    let all = prints + &end.prints;
    let summary = all.rsplit_once(SUMMARY).unwrap_or_default().1;
    let prints = own_prints(&all);
    let outcome = match (end.outcome, outcome) {
        (Outcome::Crash(Crash::Exited(0)), _) if summary.starts_with("ok. 3 passed;") => {
            Outcome::Returns(TEST_PASSES.into())
        }
        (Outcome::Crash(Crash::Exited(0)), _) if summary.starts_with("ok. 2 passed;") => {
            Outcome::Misfit(Misfit::new("the test is gone, or the module that it is in".to_owned()))
        }
        (Outcome::Crash(Crash::Exited(101)), Outcome::Panics { message, location }) => {
            // Libraries of assertions colour their messages, and a report would spell each colour out.
            let message = if message.contains("\u{1b}[") { report::plain(&message) } else { message };
            Outcome::Panics { message, location }
        }
        (Outcome::Crash(Crash::Exited(101)), _) => match split_at_error(&prints) {
            Some((before, error)) if !end.prints.contains("did not panic") => {
                return Call::new(Outcome::Error(error.trim_end().to_owned()), before.to_owned());
            }
            _ => Outcome::Error(NO_PANIC.to_owned()),
        },
        (other, _) => other,
    };
    Call::new(outcome, prints)
}

/// Splits what a test printed from the `Err` that it returned, whose own words may hold `Error: ` too.
fn split_at_error(prints: &str) -> Option<(&str, &str)> {
    match prints.rfind(&format!("\n{ERROR}")) {
        Some(line_end) => Some((&prints[..=line_end], &prints[line_end + 1 + ERROR.len()..])),
        None => prints.split_once(ERROR),
    }
}

/// Gives what the test itself printed, without libtest's words before and after it.
fn own_prints(all: &str) -> String {
    let rest = all.split_once(" ... ").unwrap_or_default().1;
    let Some((own, _)) = rest.rsplit_once(&format!("\ntest {LAST_TEST}")) else { return rest.to_owned() };
    own.strip_suffix("ok").or(own.strip_suffix("FAILED")).unwrap_or(own).to_owned()
}

pub(super) fn list(launch: &Launch) -> io::Result<Listing> {
    let names = |flags: &[&str]| {
        let mut worker = launch(Limits::default().memory_mb << 20)?;
        let output = worker.command.args(flags).stdin(Stdio::null()).output()?;
        if !output.status.success() {
            return Err(io::Error::other(format!("cannot list the tests ({})", output.status)));
        }
        let lines = String::from_utf8_lossy(&output.stdout);
        let names = lines.lines().filter_map(|line| line.strip_suffix(": test"));
        Ok(names.filter(|name| ![FIRST_TEST, LAST_TEST].contains(name)).map(str::to_owned).collect::<Vec<_>>())
    };
    let mut tests = names(&["--list"])?;
    let ignored = names(&["--list", "--ignored"])?;
    tests.retain(|name| !ignored.contains(name));
    Ok(Listing { tests, ignored })
}
