//! Builds and runs one exercise after another, off the thread that draws.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};

use anyhow::Result;
use casebook_engine::exercise::{Exercise, Slot};
use casebook_engine::report::{BAD, STRONG, diagnosis, failure, lesson, visible};
use casebook_engine::runner::{Observation, Purpose};

use super::event::{Event, Findings};
use super::rebuild::Rebuilder;
use crate::build::{Ready, Unready};
use crate::course::{Course, Entry};
use crate::run::Run;
use crate::status::row::Row;

pub struct Request {
    pub course: Arc<Course>,
    pub position: usize,
    /// Whether cargo is to look at everything, and not only the compiler at the exercise.
    pub afresh: bool,
    /// Set when a later request makes this one pointless.
    pub stop: Arc<AtomicBool>,
}

/// Ends when the sender is dropped.
pub fn serve(events: Sender<Event>) -> (Sender<Request>, std::thread::JoinHandle<()>) {
    let (sender, requests) = mpsc::channel::<Request>();
    let thread = std::thread::spawn(move || {
        let mut rebuilder = Rebuilder::default();
        for request in requests {
            if request.stop.load(Ordering::Relaxed) {
                continue;
            }
            let tell = |findings| drop(events.send(Event::Found(request.stop.clone(), findings)));
            let entry = &request.course.entries[request.position];
            let checked = rebuilder.build(&request.course, entry, request.afresh).and_then(|(runnable, elsewhere)| {
                let _ = events.send(Event::Read(elsewhere));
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

fn check(entry: &Entry, ready: &Ready, stop: &Arc<AtomicBool>, tell: &(dyn Fn(Findings) + Sync)) -> Result<Findings> {
    let exercise = &ready.exercise;
    let slots = ready.exercise.usual_slots();
    let runner = ready.runnable.runner(Purpose::Feedback).stopped_by(stop.clone());
    // Code that hangs takes a while over every case, and its first failure need not wait for that.
    let mut so_far = Findings { cases_run: (0, slots.len()), ..Findings::default() };
    tell(so_far.clone());
    let run = Run::followed(exercise, &runner, &slots, |slot, observation| {
        so_far.cases_run.0 += 1;
        if so_far.detail.is_empty() && !observation.verdict.as_declared() {
            (so_far.detail, so_far.hint) = failed(exercise, slot, observation);
        }
        tell(so_far.clone());
    })?;
    let (detail, hint) = run.undeclared().next().map(|(slot, seen)| failed(exercise, *slot, seen)).unwrap_or_default();
    let verdicts = run.verdicts_with_review(&runner)?;
    let summary = match entry.home.handed_out() {
        Some(_) => diagnosis::for_student(exercise, &verdicts).unwrap_or_default(),
        None => lesson::render(exercise, &verdicts),
    };
    Ok(Findings { state: Some(Row::of(entry, &run, &verdicts).state), summary, detail, hint, ..so_far })
}

fn failed(exercise: &Exercise, slot: Slot, observation: &Observation) -> (String, Option<String>) {
    (failure::account(exercise, slot, observation), exercise.case(slot.at).hint.as_deref().map(visible::lines))
}

fn unready(entry: &Entry, why: &Unready) -> Findings {
    let row = Row::unready(entry, why);
    let notes: String =
        diagnosis::misplaced_edits(&entry.home).iter().map(|note| format!("  note: {note}\n")).collect();
    let summary = format!("{STRONG}{}{STRONG:#}: {BAD}{}{BAD:#}\n{notes}", entry.name(), why.headline());
    Findings { state: Some(row.state), summary, detail: why.to_string(), hint: why.hint(entry), ..Findings::default() }
}
