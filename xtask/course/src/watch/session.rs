//! What keys, saves and findings lead to. Nothing here waits for a build or a run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use anyhow::Result;

use super::check::Request;
use super::event::{Event, Findings};
use super::saves::{Listener, Snapshot};
use super::terminal::Terminal;
use super::view::View;
use crate::course::Course;
use crate::status::row;
use crate::status::row::State;

/// An editor's save is several writes. One that takes longer is only checked twice.
const SETTLING: Duration = Duration::from_millis(3);

/// Why the exercise on the screen is being checked, which decides what follows if it is done.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// Pass over it.
    Seeking,
    /// Stay.
    Looking,
    /// Stay, since it was done before the save.
    Polishing,
    /// Say so, and move on.
    Working,
}

pub struct Session {
    course: Arc<Course>,
    listener: Listener,
    snapshot: Snapshot,
    /// Whether the next request is to leave nothing to earlier builds.
    afresh: bool,
    view: View,
    purpose: Purpose,
    /// For the exercise on the screen.
    foreground: Sender<Request>,
    /// For the others, so that one that hangs holds nothing up.
    background: Sender<Request>,
    /// By exercise, the flag of its latest request.
    stops: Vec<Arc<AtomicBool>>,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.stop_all();
    }
}

impl Session {
    pub fn start(
        course: Course,
        listener: Listener,
        named: Option<usize>,
        foreground: Sender<Request>,
        background: Sender<Request>,
    ) -> Self {
        let mut session = Self {
            listener,
            snapshot: Snapshot::of(&course),
            afresh: false,
            course: Arc::new(course),
            view: View { current: named.unwrap_or(0), ..View::default() },
            purpose: if named.is_some() { Purpose::Looking } else { Purpose::Seeking },
            foreground,
            background,
            stops: Vec::new(),
        };
        session.check_all();
        session
    }

    pub fn go_on(mut self, events: &Receiver<Event>, mut terminal: Terminal) -> Result<()> {
        let mut has_changed = true;
        loop {
            if has_changed {
                terminal.show(self.view.render(&self.course, terminal.size()), self.view.is_settled())?;
            }
            let first = events.recv()?;
            if matches!(first, Event::Stirred) {
                std::thread::sleep(SETTLING);
            }
            let mut was_stirred = false;
            has_changed = false;
            for event in [first].into_iter().chain(events.try_iter()) {
                has_changed |= !matches!(event, Event::Stirred | Event::Read(_));
                match event {
                    Event::Key('q') => return Ok(()),
                    Event::Key(key) => self.press(key),
                    Event::Stirred => was_stirred = true,
                    Event::Read(files) => was_stirred |= self.listener.add(files)?,
                    Event::Found(request, findings) => self.take(&request, findings),
                    Event::Resized => {}
                }
            }
            has_changed |= was_stirred && self.look_for_saves();
        }
    }

    fn stop_all(&mut self) {
        self.stops.iter_mut().for_each(|stop| std::mem::take(stop).store(true, Ordering::Relaxed));
    }

    fn check_all(&mut self) {
        self.stop_all();
        self.stops.resize_with(self.course.entries.len(), Arc::default);
        self.view.states = vec![None; self.stops.len()];
        (0..self.stops.len()).for_each(|position| self.check(position));
    }

    /// Forgets how an exercise stands, and sets about finding out.
    fn check(&mut self, position: usize) {
        std::mem::take(&mut self.stops[position]).store(true, Ordering::Relaxed);
        let course = self.course.clone();
        let afresh = position == self.view.current && std::mem::take(&mut self.afresh);
        let request = Request { course, position, afresh, stop: self.stops[position].clone() };
        self.view.states[position] = None;
        if position == self.view.current {
            self.view.findings = Findings::default();
            self.view.shows_hint = false;
            let _ = self.foreground.send(request);
        } else if row::is_untouched(&self.course.entries[position]) {
            self.view.states[position] = Some(State::NotStarted);
        } else {
            let _ = self.background.send(request);
        }
    }

    fn go_to(&mut self, position: usize, purpose: Purpose) {
        let left = std::mem::replace(&mut self.view.current, position);
        if left != position && self.view.states[left].is_none() {
            self.check(left);
        }
        self.purpose = purpose;
        self.check(position);
    }

    fn take(&mut self, request: &Arc<AtomicBool>, findings: Findings) {
        let Some(position) = self.stops.iter().position(|stop| Arc::ptr_eq(stop, request)) else { return };
        self.view.states[position] = findings.state;
        if position != self.view.current {
            return;
        }
        let is_news = self.purpose == Purpose::Working && findings.state == Some(State::Done);
        self.view.findings = findings;
        if is_news || (self.purpose == Purpose::Seeking && self.view.is_done(position)) {
            let Some(next) = self.next_unfinished() else { return };
            if is_news {
                let summary = casebook_engine::report::plain(&self.view.findings.summary);
                self.view.news = Some(format!("Done. {}", summary.trim_end()));
            }
            self.go_to(next, Purpose::Seeking);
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
            ('\r' | '\n', Some(chosen)) => self.open(chosen, Purpose::Looking),
            ('h', None) => self.view.shows_hint = !self.view.shows_hint,
            ('n', None) => self.open(self.next_unfinished().unwrap_or((current + 1) % count), Purpose::Looking),
            ('r', None) => {
                self.afresh = true;
                self.open(current, Purpose::Looking);
            }
            _ => {}
        }
    }

    fn open(&mut self, position: usize, purpose: Purpose) {
        self.view.list = None;
        self.view.news = None;
        self.go_to(position, purpose);
    }

    /// Follows the student to the exercise that was saved. Says whether any was.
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
                saved.into_iter().filter(|other| *other != current).for_each(|other| self.check(other));
            }
        }
        true
    }

    fn work_on(&mut self, position: usize) {
        let is_polishing = match self.view.states[position] {
            None => position == self.view.current && self.purpose == Purpose::Polishing,
            Some(_) => self.view.is_done(position),
        };
        self.open(position, if is_polishing { Purpose::Polishing } else { Purpose::Working });
    }

    fn reload(&mut self) {
        self.view.list = None;
        self.view.news = None;
        self.purpose = Purpose::Looking;
        let read = Course::around(&self.course.root).and_then(|course| course.select(None).map(drop).map(|()| course));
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
                self.view.findings =
                    Findings { state: Some(State::CannotRun), detail: format!("{error:#}"), ..Findings::default() };
            }
        }
    }
}
