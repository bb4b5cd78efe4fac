//! Notices saves by what the files hold, so that it does not matter how an editor writes them.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::{Context, Result};
use casebook_engine::home::COURSE_FILE;
use casebook_engine::{hash, paths};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::event::{Event, Glances};
use crate::course::{Course, Entry};
use crate::files;

const POLL_INTERVAL: Duration = Duration::from_millis(250);
const CANNOT_WATCH: &str = "this system cannot tell of saves; run it again with `--poll`";

/// Sends [`Event::Stirred`] whenever something may have been saved, for as long as it is kept.
pub struct Listener {
    /// There is none when it polls.
    watcher: Option<RecommendedWatcher>,
    /// The folders that are watched with all that is in them.
    whole: Vec<PathBuf>,
    /// What builds took from elsewhere, such as a shared crate.
    elsewhere: Glances,
}

impl Listener {
    pub fn start(course: &Course, poll: bool, events: Sender<Event>) -> Result<Self> {
        let whole = ["exercises", "fixtures", "src", "tests", "cases"].map(|folder| course.root.join(folder));
        let whole: Vec<_> =
            whole.iter().filter(|folder| folder.is_dir()).map(|folder| files::resolved(folder)).collect();
        if poll {
            std::thread::spawn(move || {
                while events.send(Event::Stirred).is_ok() {
                    std::thread::sleep(POLL_INTERVAL);
                }
            });
            return Ok(Self { watcher: None, whole, elsewhere: Glances::new() });
        }
        let tell = move |event: notify::Result<notify::Event>| {
            // Reading the files would otherwise stir them for ever.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = events.send(Event::Stirred);
            }
        };
        let start = || -> notify::Result<_> {
            let mut watcher = notify::recommended_watcher(tell)?;
            watcher.watch(&course.root, RecursiveMode::NonRecursive)?;
            whole.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::Recursive))?;
            Ok(watcher)
        };
        let watcher = start().context(CANNOT_WATCH)?;
        Ok(Self { watcher: Some(watcher), whole, elsewhere: Glances::new() })
    }

    /// Follows these files too. Says whether any is new to it.
    pub fn add(&mut self, mut read: Glances) -> Result<bool> {
        read.retain(|path, _| !self.elsewhere.contains_key(path));
        let folders = read.keys().filter_map(|path| path.parent());
        for folder in folders.filter(|folder| folder.is_dir() && !self.whole.iter().any(|it| folder.starts_with(it))) {
            let watched = self.watcher.as_mut().map(|watcher| watcher.watch(folder, RecursiveMode::NonRecursive));
            watched.transpose().context(CANNOT_WATCH)?;
        }
        let has_new = !read.is_empty();
        self.elsewhere.extend(read);
        Ok(has_new)
    }

    /// Whether a file that was added has changed since this was last asked.
    pub fn has_changed_elsewhere(&mut self) -> bool {
        let has_changed = |(path, then): (&PathBuf, &mut u64)| {
            let now = hash::glance([path.clone()]);
            std::mem::replace(then, now) != now
        };
        self.elsewhere.iter_mut().map(has_changed).filter(|changed| *changed).count() > 0
    }
}

/// Hashes of what the files hold.
#[derive(PartialEq)]
pub struct Snapshot {
    /// What cargo reads.
    pub manifests: u64,
    pub fixtures: u64,
    pub exercises: Vec<u64>,
}

impl Snapshot {
    pub fn of(course: &Course) -> Self {
        let of_exercises = course.entries.iter().map(|Entry { home, .. }| home.dir.join(home.conventions.manifest));
        let manifests =
            of_exercises.chain(course.languages.iter().map(|it| course.root.join(it.conventions().manifest)));
        let of_exercise = |Entry { home, .. }: &Entry| {
            let tables = paths::files_under(&home.dir.join("cases"));
            let answers = home.answers().map(|path| home.root.join(path));
            hash::glance(home.conventions.inputs_in(&home.dir).into_iter().chain(tables).chain(answers))
        };
        Self {
            manifests: hash::glance(manifests.chain([course.root.join(COURSE_FILE)])),
            fixtures: hash::glance(paths::files_under(&course.root.join("fixtures"))),
            exercises: course.entries.iter().map(of_exercise).collect(),
        }
    }
}
