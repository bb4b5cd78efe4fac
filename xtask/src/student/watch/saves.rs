//! Notices saves by what the files hold, so that it does not matter how an editor writes them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::{Context, Result};
use casebook::home::COURSE_FILE;
use casebook::{paths, sources};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::event::Event;
use crate::course::Course;

const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// Sends [`Event::Stirred`] whenever something may have been saved, for as long as the result is kept.
pub fn listen(course: &Course, poll: bool, events: Sender<Event>) -> Result<Option<RecommendedWatcher>> {
    if poll {
        std::thread::spawn(move || {
            while events.send(Event::Stirred).is_ok() {
                std::thread::sleep(POLL_INTERVAL);
            }
        });
        return Ok(None);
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
        let folders = ["exercises", "fixtures", "src", "tests", "cases"].map(|folder| course.root.join(folder));
        folders
            .iter()
            .filter(|it| it.is_dir())
            .try_for_each(|folder| watcher.watch(folder, RecursiveMode::Recursive))?;
        Ok(watcher)
    };
    start().map(Some).context("this system cannot tell of saves; run it again with `--poll`")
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
        let dirs = || course.entries.iter().map(|entry| entry.home.dir.as_path());
        let manifests = dirs().chain([course.root.as_path()]).map(|dir| dir.join("Cargo.toml"));
        let of_exercise =
            |dir: &Path| hash(sources::all(dir).into_iter().chain(paths::files_under(&dir.join("cases"))));
        Self {
            manifests: hash(manifests.chain([course.root.join(COURSE_FILE)])),
            fixtures: hash(paths::files_under(&course.root.join("fixtures")).into_iter()),
            exercises: dirs().map(of_exercise).collect(),
        }
    }
}

fn hash(paths: impl Iterator<Item = PathBuf>) -> u64 {
    let mut hasher = DefaultHasher::new();
    paths.for_each(|path| (std::fs::read(&path).ok(), path).hash(&mut hasher));
    hasher.finish()
}
