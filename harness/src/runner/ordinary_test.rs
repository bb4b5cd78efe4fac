//! One `#[test]`, which libtest runs in a process of its own.

use std::io;
use std::process::Stdio;

use super::pool::Pool;
use super::process::Worker;
use crate::build::{FIRST_TEST, LAST_TEST, Launch};
use crate::outcome::{Call, Crash, Outcome};
use crate::protocol::Request;
use crate::table::{Case, Limits, Listing, TEST_PASSES};
use crate::value::Misfit;

const SUMMARY: &str = "test result: ";
const ERROR: &str = "Error: ";
const NO_PANIC: &str = "there was no panic, though the test asks for one";

pub(super) fn call(pool: &Pool, launch: &Launch, request: &Request, case: &Case) -> io::Result<Call> {
    let worker = pool.start(launch, request, |command| {
        command.args(["--test-threads=1", "--nocapture", "--color=never", "--exact", FIRST_TEST, &case.id, LAST_TEST]);
    })?;
    let witness = worker.witness();
    Ok(witness.of(run_to_its_end(worker, request, case)?))
}

/// A pass takes three things: the last test's reply, libtest's count of three passes, and its exit with success.
fn run_to_its_end(mut worker: Worker, request: &Request, case: &Case) -> io::Result<Call> {
    let Call { outcome, prints, .. } = worker.ask(request, case.limits.timeout)?;
    if !worker.sound {
        return Ok(Call::new(outcome, own_prints(&prints)));
    }
    let end = worker.finish()?;
    let all = prints + &end.prints;
    let (summary, prints) = (all.rsplit_once(SUMMARY).unwrap_or_default().1, own_prints(&all));
    let outcome = match (end.outcome, outcome) {
        (Outcome::Crash(Crash::Exited(0)), _) if summary.starts_with("ok. 3 passed;") => {
            Outcome::Returns(TEST_PASSES.into())
        }
        (Outcome::Crash(Crash::Exited(0)), _) if summary.starts_with("ok. 2 passed;") => {
            Outcome::Misfit(Misfit::new("the file has no such test, or ignores it".to_owned()))
        }
        (Outcome::Crash(Crash::Exited(101)), panic @ Outcome::Panics { .. }) => panic,
        (Outcome::Crash(Crash::Exited(101)), _) => match split_at_error(&prints) {
            Some((before, error)) if !end.prints.contains("did not panic") => {
                return Ok(Call::new(Outcome::Error(error.trim_end().to_owned()), before.to_owned()));
            }
            _ => Outcome::Error(NO_PANIC.to_owned()),
        },
        (other, _) => other,
    };
    Ok(Call::new(outcome, prints))
}

/// Splits what a test printed from the `Err` that it returned, whose own words may hold `Error: ` too.
fn split_at_error(prints: &str) -> Option<(&str, &str)> {
    match prints.rfind(&format!("\n{ERROR}")) {
        Some(line_end) => Some((&prints[..=line_end], &prints[line_end + 1 + ERROR.len()..])),
        None => prints.split_once(ERROR),
    }
}

/// Without libtest's words before and after them.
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
    let (mut tests, ignored) = (names(&["--list"])?, names(&["--list", "--ignored"])?);
    tests.retain(|name| !ignored.contains(name));
    Ok(Listing { tests, ignored })
}
