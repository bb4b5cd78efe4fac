//! Runs an exercise on every save, and moves on when it is done.
//!
//! One thread draws. Others read keys, notice saves and run checks, and send it events.

mod check;
mod event;
mod fit;
mod rebuild;
mod saves;
mod session;
mod terminal;
mod view;

use std::sync::mpsc;

use anyhow::Result;

use self::saves::SaveListener;
use self::session::Session;
use self::terminal::Terminal;
use crate::course::Course;
use crate::plumbing::progress;

/// Starts at `exercise`, or else at the first that is not done, and takes over the terminal until the student quits.
pub fn run(exercise: Option<&str>, poll: bool) -> Result<()> {
    let course = Course::here()?;
    let first = course.select(exercise)?[0].name();
    let named = exercise.and(course.entries.iter().position(|entry| entry.name() == first));
    let (sender, events) = mpsc::channel();
    let listener = SaveListener::start(&course, poll, sender.clone())?;
    progress::hide();
    let (foreground, foreground_thread) = check::serve(sender.clone());
    let (background, background_thread) = check::serve(sender.clone());
    let session = Session::start(course, listener, named, foreground, background);
    let ended = Terminal::take(sender).and_then(|terminal| session.run(&events, terminal));
    // A thread that panicked has said so already.
    let _ = foreground_thread.join();
    let _ = background_thread.join();
    ended
}
