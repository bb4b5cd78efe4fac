//! Builds and runs one exercise after another, off the thread that draws.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};

use anyhow::Result;
use casebook_engine::exercise::{Exercise, Slot};
use casebook_engine::report::{BAD, STRONG, diagnosis, failure, summary, visible};
use casebook_engine::runner::{Observation, Purpose};

use super::event::{CheckResult, Event};
use super::rebuild::Rebuilder;
use crate::course::{Course, Entry};
use crate::running::build::{Ready, Unready};
use crate::running::run::Run;
use crate::student::status::row::Row;

pub(crate) struct Request {
    pub course: Arc<Course>,
    pub position: usize,
    /// This is set if everything is to be built, and not only the exercise by its recipe.
    pub(crate) full_build: bool,
    /// This is set when a later request makes this one pointless.
    pub stop: Arc<AtomicBool>,
}

/// Starts a thread that answers requests. It ends when the sender is dropped.
pub(crate) fn serve(events: Sender<Event>) -> (Sender<Request>, std::thread::JoinHandle<()>) {
    let (sender, requests) = mpsc::channel::<Request>();
    let thread = std::thread::spawn(move || {
        let mut rebuilder = Rebuilder::default();
        for request in requests {
            if request.stop.load(Ordering::Relaxed) {
                continue;
            }
            let tell = |result| {
                // Sending fails only once the session is over.
                let _ = events.send(Event::Checked(request.stop.clone(), result));
            };
            let entry = &request.course.entries[request.position];
            let checked =
                rebuilder.build(&request.course, entry, request.full_build).and_then(|(runnable, elsewhere)| {
                    let _ = events.send(Event::DependsOn(elsewhere));
                    match runnable.and_then(|runnable| Ready::open(&entry.home, runnable, |_| false)) {
                        Ok(ready) => check(entry, &ready, &request.stop, &tell),
                        Err(why) => Ok(unready(entry, &why)),
                    }
                });
            tell(checked.unwrap_or_else(|error| unready(entry, &Unready::Failed(error))));
        }
    });
    (sender, thread)
}

fn check(
    entry: &Entry,
    ready: &Ready,
    stop: &Arc<AtomicBool>,
    tell: &(dyn Fn(CheckResult) + Sync),
) -> Result<CheckResult> {
    let exercise = &ready.exercise;
    let slots = ready.exercise.usual_slots();
    let runner = ready.runnable.runner(Purpose::Feedback).stopped_by(stop.clone());
    // Code that hangs takes a while over every case, and its first failure need not wait for that.
    let mut so_far = CheckResult { case_count: slots.len(), ..CheckResult::default() };
    tell(so_far.clone());
    let run = Run::followed(exercise, &runner, &slots, |slot, observation| {
        so_far.cases_run += 1;
        if so_far.detail.is_empty() && !observation.verdict.as_declared() {
            (so_far.detail, so_far.hint) = detail_and_hint(exercise, slot, observation);
        }
        tell(so_far.clone());
    })?;
    let (detail, hint) =
        run.undeclared().next().map(|(slot, seen)| detail_and_hint(exercise, *slot, seen)).unwrap_or_default();
    let verdicts = run.verdicts_with_review(&runner)?;
    let summary = match entry.home.handed_out() {
        Some(_) => diagnosis::for_student(exercise, &verdicts).unwrap_or_default() + &run.notes(),
        None => summary::render(exercise, &verdicts),
    };
    Ok(CheckResult { state: Some(Row::of(entry, &run, &verdicts).state), summary, detail, hint, ..so_far })
}

fn detail_and_hint(exercise: &Exercise, slot: Slot, observation: &Observation) -> (String, Option<String>) {
    (failure::account(exercise, slot, observation), exercise.case(slot.at).hint.as_deref().map(visible::lines))
}

fn unready(entry: &Entry, why: &Unready) -> CheckResult {
    let row = Row::unready(entry, why);
    let notes: String =
        diagnosis::misplaced_edits(&entry.home).iter().map(|note| format!("  note: {note}\n")).collect();
    let summary = format!("{STRONG}{}{STRONG:#}: {BAD}{}{BAD:#}\n{notes}", entry.name(), why.headline());
    CheckResult {
        state: Some(row.state),
        summary,
        detail: why.to_string(),
        hint: why.hint(entry),
        ..CheckResult::default()
    }
}
