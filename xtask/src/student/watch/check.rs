//! Builds and runs one exercise after another, off the thread that draws.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use casebook::exercise::{Exercise, Slot};
use casebook::report::{BAD, STRONG, diagnosis, failure, lesson, visible};
use casebook::runner::{Observation, Reuse};
use tempfile::TempDir;

use super::event::{Event, Findings};
use crate::build::{Built, Job, Prelinked, Ready, Recipe, Toolchain, Unready};
use crate::course::{Course, Entry};
use crate::run::Run;
use crate::standing::Row;

pub struct Request {
    pub course: Arc<Course>,
    pub position: usize,
    /// Set when a later request makes this one pointless.
    pub stop: Arc<AtomicBool>,
}

/// Ends when the sender is dropped.
pub fn serve(out: TempDir, events: Sender<Event>) -> (Sender<Request>, std::thread::JoinHandle<()>) {
    let (sender, requests) = mpsc::channel::<Request>();
    let thread = std::thread::spawn(move || {
        let mut checker = Checker { out, recipes: HashMap::new(), course: None, prelinked: None };
        while let Ok(request) = requests.try_recv().or_else(|why| {
            if why == TryRecvError::Empty {
                checker.use_idle_time();
            }
            requests.recv()
        }) {
            if request.stop.load(Ordering::Relaxed) {
                continue;
            }
            let tell = |findings| drop(events.send(Event::Found(request.stop.clone(), findings)));
            let entry = &request.course.entries[request.position];
            let checked = checker.check(&request, entry, &tell);
            tell(checked.unwrap_or_else(|error| unready(entry, &Unready::CannotRun(format!("{error:#}")))));
        }
    });
    (sender, thread)
}

struct Checker {
    out: TempDir,
    /// By exercise, for `course`.
    recipes: HashMap<usize, Recipe>,
    course: Option<Arc<Course>>,
    /// Once it has been tried, for `course`.
    prelinked: Option<Option<Prelinked>>,
}

impl Checker {
    fn use_idle_time(&mut self) {
        if let Some(recipe) = self.recipes.values().next() {
            self.prelinked.get_or_insert_with(|| Prelinked::make(recipe, self.out.path()));
        }
    }

    fn check(&mut self, request: &Request, entry: &Entry, tell: &(dyn Fn(Findings) + Sync)) -> Result<Findings> {
        let reuse = Reuse::where_safe(&entry.home.dir);
        let ready = match self.build(request, entry, reuse)? {
            Ok(ready) => ready,
            Err(why) => return Ok(unready(entry, &why)),
        };
        let (exercise, slots) = (&ready.exercise, ready.exercise.usual_slots());
        let runner = ready.runner(reuse).stopped_by(request.stop.clone());
        // Code that hangs takes a while over every case, and its first failure need not wait for that.
        let started = Findings { cases_run: (0, slots.len()), ..Findings::default() };
        tell(started.clone());
        let so_far = Mutex::new(started);
        let run = Run::followed(exercise, &runner, &slots, &|slot, observation| {
            let mut so_far = so_far.lock().unwrap_or_else(PoisonError::into_inner);
            so_far.cases_run.0 += 1;
            if so_far.detail.is_empty() && !observation.verdict.as_declared() {
                (so_far.detail, so_far.hint) = failed(exercise, slot, observation);
            }
            tell(so_far.clone());
        })?;
        let (detail, hint) =
            run.undeclared().next().map(|(slot, seen)| failed(exercise, *slot, seen)).unwrap_or_default();
        let summary = match entry.home.handed_out() {
            Some(_) => diagnosis::for_student(exercise, &run.verdicts()).unwrap_or_default(),
            None => lesson::render(exercise, &run.verdicts()),
        };
        Ok(Findings {
            state: Some(Row::of(entry, &run).state),
            summary,
            detail,
            hint,
            cases_run: (slots.len(), slots.len()),
        })
    }

    /// Once cargo has built the dependencies, a save needs only the compiler.
    fn build(&mut self, request: &Request, entry: &Entry, reuse: Reuse) -> Result<Result<Ready, Unready>> {
        let Request { course, position, .. } = request;
        if !self.course.replace(course.clone()).is_some_and(|earlier| Arc::ptr_eq(&earlier, course)) {
            (self.recipes, self.prelinked) = Default::default();
        }
        let Some(recipe) = self.recipes.get(position) else {
            let built = Built::of(course, &[entry])?;
            // Cargo tells the profile and the features only of a library that compiled.
            if built.library_of(entry).is_some() {
                // An exercise that has no recipe goes on being built by cargo.
                let recipe = Recipe::of(course, entry, &built, &Toolchain::of(&course.root)?);
                self.recipes.extend(recipe.map(|recipe| (*position, recipe)));
            }
            return Ok(built.ready(entry));
        };
        let out = self.out.path().join(entry.name());
        let incremental = format!("-Cincremental={}", out.join("incremental").display());
        // An exercise is small, so the usual 256 units cost more than they save.
        let job = Job { root: &course.root, out: &out, flags: &["--color=always", "-Ccodegen-units=4", &incremental] };
        // Code that may keep state starts a worker for each case, which a shared library slows, and may have an
        // allocator of its own, which it breaks.
        let quicker =
            self.prelinked.iter().flatten().filter(|_| reuse == Reuse::Always).find_map(|it| it.put_in(recipe));
        Ok(quicker.as_ref().unwrap_or(recipe).compile(&job)?.and_then(|worker| Ready::open(entry, worker, |_| false)))
    }
}

fn failed(exercise: &Exercise, slot: Slot, observation: &Observation) -> (String, Option<String>) {
    (failure::account(exercise, slot, observation), exercise.case(slot.at).hint.as_deref().map(visible::lines))
}

fn unready(entry: &Entry, why: &Unready) -> Findings {
    let row = Row::unready(entry, why);
    let notes: String = row.notes.iter().map(|note| format!("  note: {note}\n")).collect();
    let summary = format!("{STRONG}{}{STRONG:#}: {BAD}{}{BAD:#}\n{notes}", entry.name(), why.headline());
    Findings { state: Some(row.state), summary, detail: why.to_string(), ..Findings::default() }
}
