mod check;
mod saves;
mod terminal;
mod view;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::Result;

use self::check::{Findings, Request};
use self::saves::Snapshot;
use self::terminal::Terminal;
use self::view::View;
use crate::course::Course;
use crate::exit::Exit;
use crate::progress;
use crate::standing::{self, State};

/// An editor's save is several writes. One that takes longer is only checked twice.
const SETTLING: Duration = Duration::from_millis(3);

/// Run an exercise on every save, and move on when it is done
#[derive(clap::Args)]
pub struct Watch {
    /// [default: the first that is not done]
    exercise: Option<String>,
    /// Look for saves four times a second, for a drive that does not announce them
    #[arg(long)]
    poll: bool,
}

enum Event {
    Key(char),
    Resized,
    Stirred,
    /// With the flag of the request that it answers.
    Found(Arc<AtomicBool>, Findings),
}

impl Watch {
    pub fn run(self) -> Result<Exit> {
        let course = Arc::new(Course::here()?);
        let named = self.exercise.map(|name| course.entry(&name).map(|entry| entry.name().to_owned())).transpose()?;
        let (sender, events) = mpsc::channel();
        let _listener = saves::listen(&course, self.poll, sender.clone())?;
        let snapshot = Snapshot::of(&course);
        let states = standing::of_all(&course)?.into_iter().map(|row| row.state).collect();
        let mut view =
            View { states, current: 0, findings: Findings::default(), news: None, shows_hint: false, list: None };
        let is_first = |position: &usize| match &named {
            Some(name) => course.entries[*position].name() == name,
            None => !view.is_done(*position),
        };
        view.current = (0..course.entries.len()).find(is_first).unwrap_or(0);
        progress::hide();
        let (requests, checker) = check::serve(course.temporary("watch")?, sender.clone());
        let session = Session { course, snapshot, view, requests, stop: Arc::default() };
        let ended = Terminal::take(sender).and_then(|terminal| session.go_on(&events, terminal));
        let _ = checker.join();
        ended.map(|()| Exit::Done)
    }
}

struct Session {
    course: Arc<Course>,
    snapshot: Snapshot,
    view: View,
    requests: Sender<Request>,
    /// The flag of the latest request.
    stop: Arc<AtomicBool>,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl Session {
    fn go_on(mut self, events: &Receiver<Event>, mut terminal: Terminal) -> Result<()> {
        self.check(self.view.current);
        let mut has_changed = true;
        loop {
            if has_changed {
                terminal.show(self.view.render(&self.course, terminal.size()), self.view.findings.state.is_some())?;
            }
            let first = events.recv()?;
            if matches!(first, Event::Stirred) {
                std::thread::sleep(SETTLING);
            }
            let mut was_stirred = false;
            has_changed = false;
            for event in [first].into_iter().chain(events.try_iter()) {
                has_changed |= !matches!(event, Event::Stirred);
                match event {
                    Event::Key('q') => return Ok(()),
                    Event::Key(key) => self.press(key),
                    Event::Stirred => was_stirred = true,
                    Event::Found(request, findings) if Arc::ptr_eq(&request, &self.stop) => self.take(findings),
                    Event::Found(..) | Event::Resized => {}
                }
            }
            has_changed |= was_stirred && self.look_for_saves();
        }
    }

    fn check(&mut self, position: usize) {
        std::mem::take(&mut self.stop).store(true, Ordering::Relaxed);
        (self.view.current, self.view.findings, self.view.shows_hint) = (position, Findings::default(), false);
        let _ = self.requests.send(Request { course: self.course.clone(), position, stop: self.stop.clone() });
    }

    fn take(&mut self, findings: Findings) {
        let (current, state) = (self.view.current, findings.state);
        self.view.findings = findings;
        let Some(state) = state else { return };
        if std::mem::replace(&mut self.view.states[current], state) != State::Done && state == State::Done {
            let summary = casebook::report::plain(&self.view.findings.summary);
            match self.next_unfinished() {
                Some(next) => {
                    self.view.news = Some(format!("Done. {}", summary.trim_end()));
                    self.check(next);
                }
                None => {
                    self.view.news = Some("Every exercise is done. `cargo xtask submit` zips your work.".to_owned())
                }
            }
        }
    }

    fn next_unfinished(&self) -> Option<usize> {
        let count = self.view.states.len();
        (1..count).map(|step| (self.view.current + step) % count).find(|position| !self.view.is_done(*position))
    }

    fn press(&mut self, key: char) {
        let (current, count) = (self.view.current, self.view.states.len());
        match (key, self.view.list) {
            ('l', None) => self.view.list = Some(current),
            ('l' | '\x1b', Some(_)) => self.view.list = None,
            ('j', Some(chosen)) => self.view.list = Some((chosen + 1) % count),
            ('k', Some(chosen)) => self.view.list = Some((chosen + count - 1) % count),
            ('\r', Some(chosen)) => self.open(chosen),
            ('h', None) => self.view.shows_hint = !self.view.shows_hint,
            ('n', None) => self.open(self.next_unfinished().unwrap_or((current + 1) % count)),
            ('r', None) => self.open(current),
            _ => {}
        }
    }

    fn open(&mut self, position: usize) {
        (self.view.list, self.view.news) = (None, None);
        self.check(position);
    }

    /// Follows the student to the exercise that was saved. Says whether any was.
    fn look_for_saves(&mut self) -> bool {
        let old = std::mem::replace(&mut self.snapshot, Snapshot::of(&self.course));
        if old == self.snapshot {
            return false;
        }
        let saved: Vec<_> =
            (0..old.exercises.len()).filter(|&it| old.exercises[it] != self.snapshot.exercises[it]).collect();
        // A state that is not looked at again would stand for files that are gone.
        if old.manifests != self.snapshot.manifests || saved.len() > 1 {
            if let Err(error) = self.reload() {
                std::mem::take(&mut self.stop).store(true, Ordering::Relaxed);
                self.view.findings =
                    Findings { state: Some(State::CannotRun), detail: format!("{error:#}"), ..Findings::default() };
                return true;
            }
            self.open(self.view.current);
        } else {
            self.open(saved.first().copied().unwrap_or(self.view.current));
        }
        true
    }

    fn reload(&mut self) -> Result<()> {
        let course = Course::around(&self.course.root)?;
        let snapshot = Snapshot::of(&course);
        self.view.states = standing::of_all(&course)?.into_iter().map(|row| row.state).collect();
        let name = self.course.entries[self.view.current].name();
        self.view.current = course.entries.iter().position(|entry| entry.name() == name).unwrap_or(0);
        (self.course, self.snapshot) = (Arc::new(course), snapshot);
        Ok(())
    }
}
