//! Decides what keys, saves and the results of checks lead to. Nothing here waits for a build or a run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use anyhow::Result;

use super::check::Request;
use super::event::{CheckResult, Event};
use super::saves::{SaveListener, Snapshot};
use super::terminal::Terminal;
use super::view::View;
use crate::course::Course;
use crate::student::status::row;
use crate::student::status::row::State;

/// An editor's save is several writes. One that takes longer is only checked twice.
const SETTLING: Duration = Duration::from_millis(3);

/// This says why the exercise on the screen is being checked, which decides what follows if it is done.
#[derive(Clone, Copy, PartialEq)]
enum Intent {
    /// The session is looking for an exercise that is not done, so it passes over this one.
    Seeking,
    /// The student chose this one, so the session stays.
    Looking,
    /// It was done before the save, so the session stays.
    Polishing,
    /// The student is working on it, so the session says that it is done, and moves on.
    Working,
}

pub(crate) struct Session {
    course: Arc<Course>,
    listener: SaveListener,
    snapshot: Snapshot,
    /// This is set if the next request is to leave nothing to earlier builds.
    full_build: bool,
    view: View,
    intent: Intent,
    /// This thread checks the exercise on the screen.
    foreground: Sender<Request>,
    /// This thread checks the others, so that one that hangs holds nothing up.
    background: Sender<Request>,
    /// Each exercise has the stop flag of its latest request here.
    stops: Vec<Arc<AtomicBool>>,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.stop_all();
    }
}

impl Session {
    pub(crate) fn start(
        course: Course,
        listener: SaveListener,
        named: Option<usize>,
        foreground: Sender<Request>,
        background: Sender<Request>,
    ) -> Self {
        let mut session = Self {
            listener,
            snapshot: Snapshot::of(&course),
            full_build: false,
            course: Arc::new(course),
            view: View { current: named.unwrap_or(0), ..View::default() },
            intent: if named.is_some() { Intent::Looking } else { Intent::Seeking },
            foreground,
            background,
            stops: Vec::new(),
        };
        session.check_all();
        session
    }

    pub(crate) fn run(mut self, events: &Receiver<Event>, mut terminal: Terminal) -> Result<()> {
        let mut has_changed = true;
        loop {
            if has_changed {
                terminal.show(self.view.render(&self.course, terminal.size()), self.view.is_settled())?;
            }
            let first = events.recv()?;
            if matches!(first, Event::MaybeSaved) {
                std::thread::sleep(SETTLING);
            }
            let mut may_be_saved = false;
            has_changed = false;
            for event in [first].into_iter().chain(events.try_iter()) {
                has_changed |= !matches!(event, Event::MaybeSaved | Event::DependsOn(_));
                match event {
                    Event::Key('q') => return Ok(()),
                    Event::Key(key) => self.press(key),
                    Event::MaybeSaved => may_be_saved = true,
                    Event::DependsOn(files) => may_be_saved |= self.listener.add(files)?,
                    Event::Checked(request, result) => self.receive(&request, result),
                    Event::Resized => {}
                }
            }
            if may_be_saved {
                has_changed |= self.look_for_saves();
            }
        }
    }

    fn stop_all(&mut self) {
        for position in 0..self.stops.len() {
            self.stop(position);
        }
    }

    /// Stops an exercise's latest request. Its flag is replaced, so that late results of it are ignored.
    fn stop(&mut self, position: usize) {
        self.stops[position].store(true, Ordering::Relaxed);
        self.stops[position] = Arc::default();
    }

    fn check_all(&mut self) {
        self.stop_all();
        self.stops.resize_with(self.course.entries.len(), Arc::default);
        self.view.states = vec![None; self.stops.len()];
        for position in 0..self.stops.len() {
            self.check(position);
        }
    }

    /// Forgets how an exercise stands, and sets about finding out.
    fn check(&mut self, position: usize) {
        self.stop(position);
        let course = self.course.clone();
        let full_build = position == self.view.current && self.full_build;
        if full_build {
            self.full_build = false;
        }
        let request = Request { course, position, full_build, stop: self.stops[position].clone() };
        self.view.states[position] = None;
        if position == self.view.current {
            self.view.result = CheckResult::default();
            self.view.shows_hint = false;
            let _ = self.foreground.send(request);
        } else if row::is_untouched(&self.course.entries[position]) {
            self.view.states[position] = Some(State::NotStarted);
        } else {
            let _ = self.background.send(request);
        }
    }

    fn go_to(&mut self, position: usize, intent: Intent) {
        let left = std::mem::replace(&mut self.view.current, position);
        if left != position && self.view.states[left].is_none() {
            self.check(left);
        }
        self.intent = intent;
        self.check(position);
    }

    fn receive(&mut self, request: &Arc<AtomicBool>, result: CheckResult) {
        let Some(position) = self.stops.iter().position(|stop| Arc::ptr_eq(stop, request)) else { return };
        self.view.states[position] = result.state;
        if position != self.view.current {
            return;
        }
        let is_news = self.intent == Intent::Working && result.state == Some(State::Done);
        self.view.result = result;
        if is_news || (self.intent == Intent::Seeking && self.view.is_done(position)) {
            let Some(next) = self.next_unfinished() else { return };
            if is_news {
                let summary = casebook_engine::report::plain(&self.view.result.summary);
                self.view.news = Some(format!("Done. {}", summary.trim_end()));
            }
            self.go_to(next, Intent::Seeking);
        }
    }

    fn next_unfinished(&self) -> Option<usize> {
        let count = self.view.states.len();
        (1..count).map(|step| (self.view.current + step) % count).find(|position| !self.view.is_done(*position))
    }

    fn press(&mut self, key: char) {
        let current = self.view.current;
        let count = self.view.states.len();
        match (key, self.view.list) {
            ('l', None) => self.view.list = Some(current),
            ('l' | '\x1b', Some(_)) => self.view.list = None,
            ('j', Some(chosen)) => self.view.list = Some((chosen + 1) % count),
            ('k', Some(chosen)) => self.view.list = Some((chosen + count - 1) % count),
            ('\r' | '\n', Some(chosen)) => self.open(chosen, Intent::Looking),
            ('h', None) => self.view.shows_hint = !self.view.shows_hint,
            ('n', None) => self.open(self.next_unfinished().unwrap_or((current + 1) % count), Intent::Looking),
            ('r', None) => {
                self.full_build = true;
                self.open(current, Intent::Looking);
            }
            _ => {}
        }
    }

    fn open(&mut self, position: usize, intent: Intent) {
        self.view.list = None;
        self.view.news = None;
        self.go_to(position, intent);
    }

    /// Follows the student to the exercise that was saved, and says whether any was.
    fn look_for_saves(&mut self) -> bool {
        let old = std::mem::replace(&mut self.snapshot, Snapshot::of(&self.course));
        if self.listener.has_changed_elsewhere() {
            self.reload();
            return true;
        }
        if old == self.snapshot {
            return false;
        }
        let saved: Vec<_> =
            (0..old.exercises.len()).filter(|&it| old.exercises[it] != self.snapshot.exercises[it]).collect();
        match saved[..] {
            _ if old.manifests != self.snapshot.manifests || old.fixtures != self.snapshot.fixtures => self.reload(),
            [only] => self.work_on(only),
            _ => {
                self.work_on(self.view.current);
                let current = self.view.current;
                for other in saved.into_iter().filter(|other| *other != current) {
                    self.check(other);
                }
            }
        }
        true
    }

    fn work_on(&mut self, position: usize) {
        let is_polishing = match self.view.states[position] {
            None => position == self.view.current && self.intent == Intent::Polishing,
            Some(_) => self.view.is_done(position),
        };
        self.open(position, if is_polishing { Intent::Polishing } else { Intent::Working });
    }

    fn reload(&mut self) {
        self.view.list = None;
        self.view.news = None;
        self.intent = Intent::Looking;
        let read = Course::around(&self.course.root).and_then(|course| {
            // This refuses a course that has no exercise left to show.
            course.select(None)?;
            Ok(course)
        });
        match read {
            Ok(course) => {
                let name = self.course.entries[self.view.current].name();
                self.view.current = course.entries.iter().position(|entry| entry.name() == name).unwrap_or(0);
                self.snapshot = Snapshot::of(&course);
                self.course = Arc::new(course);
                self.check_all();
            }
            Err(error) => {
                self.stop_all();
                self.view.states.fill(Some(State::CannotRun));
                self.view.result = CheckResult {
                    state: Some(State::CannotRun),
                    detail: format!("{error:#}"),
                    ..CheckResult::default()
                };
            }
        }
    }
}
