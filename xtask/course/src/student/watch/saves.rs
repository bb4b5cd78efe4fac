//! Notices saves by what the files hold, so that it does not matter how an editor writes them.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::{Context, Result};
use casebook_engine::home::COURSE_FILE;
use casebook_engine::{hash, paths};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::event::{Event, FileHashes};
use crate::course::{Course, Entry};
use crate::plumbing::files;

const POLL_INTERVAL: Duration = Duration::from_millis(250);
const CANNOT_WATCH: &str = "this system cannot tell of saves; run it again with `--poll`";

/// Sends [`Event::MaybeSaved`] whenever something may have been saved, for as long as it is kept.
pub(crate) struct SaveListener {
    /// There is no watcher when it polls.
    watcher: Option<RecommendedWatcher>,
    /// These folders are watched with all that is in them.
    whole_folders: Vec<PathBuf>,
    /// Builds took these files from elsewhere, such as a shared library.
    elsewhere: FileHashes,
}

impl SaveListener {
    pub(crate) fn start(course: &Course, poll: bool, events: Sender<Event>) -> Result<Self> {
        let mut names = vec!["exercises", "fixtures", "cases"];
        // An exercise that stands alone has its sources and its tests in the root.
        for language in &course.languages {
            let conventions = language.conventions();
            names.extend([conventions.source_folder, conventions.tests.folder]);
        }
        let folders = names.into_iter().filter(|name| !name.is_empty()).map(|name| course.root.join(name));
        let whole_folders: Vec<_> =
            folders.filter(|folder| folder.is_dir()).map(|folder| files::resolved(&folder)).collect();
        if poll {
            std::thread::spawn(move || {
                while events.send(Event::MaybeSaved).is_ok() {
                    std::thread::sleep(POLL_INTERVAL);
                }
            });
            return Ok(Self { watcher: None, whole_folders, elsewhere: FileHashes::new() });
        }
        let tell = move |event: notify::Result<notify::Event>| {
            // Reading the files would otherwise cause events for ever.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = events.send(Event::MaybeSaved);
            }
        };
        let start = || -> notify::Result<_> {
            let mut watcher = notify::recommended_watcher(tell)?;
            watcher.watch(&course.root, RecursiveMode::NonRecursive)?;
            for folder in &whole_folders {
                watcher.watch(folder, RecursiveMode::Recursive)?;
            }
            Ok(watcher)
        };
        let watcher = start().context(CANNOT_WATCH)?;
        Ok(Self { watcher: Some(watcher), whole_folders, elsewhere: FileHashes::new() })
    }

    /// Follows these files too, and says whether any is new to it.
    pub(crate) fn add(&mut self, mut read: FileHashes) -> Result<bool> {
        read.retain(|path, _| !self.elsewhere.contains_key(path));
        let folders = read.keys().filter_map(|path| path.parent());
        for folder in
            folders.filter(|folder| folder.is_dir() && !self.whole_folders.iter().any(|it| folder.starts_with(it)))
        {
            if let Some(watcher) = &mut self.watcher {
                watcher.watch(folder, RecursiveMode::NonRecursive).context(CANNOT_WATCH)?;
            }
        }
        let has_new = !read.is_empty();
        self.elsewhere.extend(read);
        Ok(has_new)
    }

    /// Says whether a file that was added has changed since this was last asked.
    pub(crate) fn has_changed_elsewhere(&mut self) -> bool {
        let mut has_changed = false;
        for (path, known) in &mut self.elsewhere {
            let now = hash::quick_hash([path.clone()]);
            has_changed |= *known != now;
            *known = now;
        }
        has_changed
    }
}

/// A snapshot hashes what the files hold.
#[derive(PartialEq)]
pub(crate) struct Snapshot {
    /// This covers the manifests and the course file.
    pub manifests: u64,
    pub fixtures: u64,
    pub exercises: Vec<u64>,
}

impl Snapshot {
    pub(crate) fn of(course: &Course) -> Self {
        let of_exercises = course.entries.iter().map(|Entry { home, .. }| home.dir.join(home.conventions.manifest));
        let manifests =
            of_exercises.chain(course.languages.iter().map(|it| course.root.join(it.conventions().manifest)));
        let of_exercise = |Entry { home, .. }: &Entry| {
            let tables = paths::files_under(&home.dir.join("cases"));
            let answers = home.answers().map(|path| home.root.join(path));
            hash::quick_hash(home.conventions.inputs_in(&home.dir).into_iter().chain(tables).chain(answers))
        };
        Self {
            manifests: hash::quick_hash(manifests.chain([course.root.join(COURSE_FILE)])),
            fixtures: hash::quick_hash(paths::files_under(&course.root.join("fixtures"))),
            exercises: course.entries.iter().map(of_exercise).collect(),
        }
    }
}
