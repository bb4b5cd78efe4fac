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

use self::saves::Listener;
use self::session::Session;
use self::terminal::Terminal;
use crate::course::Course;
use crate::exit::Exit;
use crate::progress;

/// Run an exercise on every save, and move on when it is done
#[derive(clap::Args)]
pub struct Watch {
    /// [default: the first that is not done]
    exercise: Option<String>,
    /// Look for saves four times a second, for a drive that does not announce them
    #[arg(long)]
    poll: bool,
}

impl Watch {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        let first = course.select(self.exercise.as_deref())?[0].name();
        let named = self.exercise.and(course.entries.iter().position(|entry| entry.name() == first));
        let (sender, events) = mpsc::channel();
        let listener = Listener::start(&course, self.poll, sender.clone())?;
        progress::hide();
        let (foreground, checker) = check::serve(sender.clone());
        let (background, surveyor) = check::serve(sender.clone());
        let session = Session::start(course, listener, named, foreground, background);
        let ended = Terminal::take(sender).and_then(|terminal| session.go_on(&events, terminal));
        let _ = (checker.join(), surveyor.join());
        ended.map(|()| Exit::Done)
    }
}
