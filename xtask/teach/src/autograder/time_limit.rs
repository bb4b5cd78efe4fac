//! How long Gradescope has to wait for one submission. A run that passes its limit gets 0, whatever it had earned.

use std::time::Duration;

use casebook_engine::exercise::{Exercise, Scope};
use casebook_engine::runner::MARK_CALLS;
use casebook_engine::table::Pin;

const USUAL_MINUTES: u64 = 10;
const MOST_MINUTES: u64 = 40;
/// This covers the builds, and the author's own quick cases.
const FOR_BUILDING: Duration = Duration::from_secs(120);
/// A timeout counts only if it comes again.
const TIMEOUT_TRIES: u32 = 2;
/// The usual container has half a processor, and a call's limit leaves out the time that it waits for one.
const SLOWDOWN: u32 = 2;

/// Says which limit to choose. `has_public_run` is whether the public cases are first run by themselves.
pub(crate) fn advice(exercises: &[&Exercise], has_public_run: bool) -> String {
    let minutes = |calls| exercises.iter().map(|exercise| minutes(exercise, has_public_run, calls)).sum::<u64>();
    let hanging = minutes(TIMEOUT_TRIES);
    // At worst, each call only just passes until the last times out, and then they are all made again.
    let most = minutes(MARK_CALLS as u32 * TIMEOUT_TRIES);
    let need = format!("code that hangs on every case takes {hanging} minutes, and the slowest code {most}");
    match most {
        ..=USUAL_MINUTES => format!("Gradescope's usual time limit of {USUAL_MINUTES} minutes is enough: {need}"),
        _ if most <= MOST_MINUTES => format!("set the autograder's time limit to {most} minutes or more: {need}"),
        _ => format!("Gradescope allows {MOST_MINUTES} minutes, so choose that, and lower `timeout_ms`: {need}"),
    }
}

fn minutes(exercise: &Exercise, has_public_run: bool, calls: u32) -> u64 {
    let cases = |scope| exercise.cases(scope).into_iter().map(|at| exercise.case(at));
    let limits = |scope| cases(scope).map(|case| case.limits.timeout).sum::<Duration>();
    let mut time = limits(Scope::All) * calls;
    if has_public_run {
        time += limits(Scope::Public);
    }
    // Each run starts by showing that the exercise is as declared, and a flawed implementation may be declared to hang.
    for case in cases(Scope::All) {
        time += case.limits.timeout * case.pins.iter().filter(|(_, pin)| matches!(pin, Pin::Timeout)).count() as u32;
    }
    if let Some((_, own)) = exercise.own_table() {
        // The repair can hang on each of a student's cases. A flawed implementation can hang on one of theirs, and on
        // one of the model answer's in each of its three trials.
        let hangs = own.max_cases + 4 * exercise.declarations.flawed().count();
        time += own.limits().timeout * TIMEOUT_TRIES * hangs as u32;
    }
    (time * SLOWDOWN + FOR_BUILDING).as_secs().div_ceil(60)
}
