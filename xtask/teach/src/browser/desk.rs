//! One marker's view of the results: what the page asks for, and what it changes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use casebook_course::files;
use casebook_engine::{paths, report};
use serde_json::{Value, json};

use super::actions::{Action, Hand};
use super::groups::Likeness;
use super::views;
use crate::gradebooks::by_staff::Marking;
use crate::gradebooks::file_names::{self, BY_HAND, KEPT_MARKS, MARKING, SUMMARY};
use crate::gradebooks::kept::KeptMarks;
use crate::gradebooks::regather::{self, Regathered};

const LONGEST_NAME: usize = 60;

/// A file's time and size, by which a change to it is noticed.
type Stamp = (PathBuf, Option<(SystemTime, u64)>);

pub struct Desk {
    results: PathBuf,
    marker: String,
    own_file: PathBuf,
    kept: KeptMarks,
    likeness: Likeness,
    /// This changes only when the page is told, so a marker never replaces what they have not been shown.
    class: Regathered,
    /// The first is that of the kept marks.
    stamps: Vec<Stamp>,
    /// The marker's own file was so when it was last read or saved here.
    own_stamp: Stamp,
    _lock: File,
}

impl Desk {
    /// Without a `marker`, the name is the login's and the machine's, since two machines may have one login.
    pub fn open(results: &Path, marker: Option<&str>) -> Result<Self> {
        let results = files::resolved(results);
        let marker = marker.map_or_else(usual_name, |name| name.trim().to_owned());
        let is_a_name =
            (1..=LONGEST_NAME).contains(&marker.chars().count()) && report::visible::line(&marker) == marker;
        ensure!(is_a_name, "a marker's name is one line of 1 to {LONGEST_NAME} characters");
        let file_name = file_names::for_labels([marker.to_lowercase()].into_iter(), "-_@").remove(0);
        let own_file = results.join(MARKING).join(format!("{file_name}.json"));
        let stamps = stamps(&results, &own_file);
        let own_stamp = stamp(own_file.clone());
        let kept = KeptMarks::read(&results)?;
        Marking::require_free_or_of(&marker, &own_file)?;
        let lock = fs::create_dir_all(results.join(MARKING))
            .and_then(|()| File::create(own_file.with_file_name(format!(".{file_name}.lock"))));
        let lock = lock.with_context(|| format!("cannot write in {}", files::shown(&results)))?;
        lock.try_lock()
            .with_context(|| format!("`{marker}` is marking these results already; another marker needs `--as`"))?;
        let class = Regathered::read(&results, &kept, None)?;
        Ok(Self {
            likeness: Likeness::default(),
            results,
            marker,
            own_file,
            kept,
            class,
            stamps,
            own_stamp,
            _lock: lock,
        })
    }

    /// Says who is marking, and where it is saved.
    pub fn introduction(&self) -> String {
        format!("marking as {}; each change is saved in {}", self.marker, files::shown(&self.own_file))
    }

    /// Answers one of the page's requests.
    pub fn answer(&mut self, request: &str, body: &Value) -> Result<Value> {
        match request {
            "class" => self.reread(),
            "news" if stamps(&self.results, &self.own_file) == self.stamps && !self.was_replaced() => Ok(Value::Null),
            "news" => self.reread(),
            "student" => self.student(body["student"].as_str().unwrap_or_default()),
            "change" => self.change(serde_json::from_value(body.clone())?),
            "update" => {
                let lines = regather::update(&self.results)?.lines;
                Ok(json!({ "lines": Vec::from_iter(lines.iter().map(|line| report::plain(line))) }))
            }
            _ => anyhow::bail!("there is no such request"),
        }
    }

    fn reread(&mut self) -> Result<Value> {
        let stamps = stamps(&self.results, &self.own_file);
        let own_stamp = stamp(self.own_file.clone());
        let regraded = (stamps[0] != self.stamps[0]).then(|| KeptMarks::read(&self.results)).transpose()?;
        self.class = Regathered::read(&self.results, regraded.as_ref().unwrap_or(&self.kept), None)?;
        if let Some(kept) = regraded {
            self.kept = kept;
            self.likeness = Likeness::default();
        }
        self.stamps = stamps;
        self.own_stamp = own_stamp;
        self.overview()
    }

    fn overview(&mut self) -> Result<Value> {
        let graded = self.class.graded(&self.results, &self.kept, &self.class.students)?;
        let groups = self.likeness.groups(&graded.marks);
        Ok(views::class(&graded, &self.marker, groups))
    }

    fn student(&self, label: &str) -> Result<Value> {
        let at = self.class.students.iter().position(|student| student.identity.label() == label);
        let at = at.context("that student is no longer in the results")?;
        Ok(views::student(&self.class.graded(&self.results, &self.kept, &self.class.students[at..=at])?))
    }

    /// Nothing is changed unless it adds up with all the rest, and is on the disk.
    fn change(&mut self, action: Action) -> Result<Value> {
        ensure!(!self.was_replaced(), "{} has changed meanwhile; load the page again", files::shown(&self.own_file));
        let mut marking = self.class.staff_files.marking.clone();
        let hand = Hand { marker: &self.marker, class: &self.class, kept: &self.kept, marking: &mut marking };
        hand.take(action)?;
        let changed = Regathered::read(&self.results, &self.kept, Some(marking))?;
        changed.staff_files.marking.save(&self.marker, &self.own_file)?;
        self.own_stamp = stamp(self.own_file.clone());
        self.class = changed;
        self.overview()
    }

    /// Someone may copy the marker's file here from another machine, and a save would erase that work.
    fn was_replaced(&self) -> bool {
        self.own_file.is_file() && stamp(self.own_file.clone()) != self.own_stamp
    }
}

fn usual_name() -> String {
    let login = ["USER", "USERNAME"].iter().find_map(|name| std::env::var(name).ok()).unwrap_or("marker".to_owned());
    let name = format!("{login}@{}", gethostname::gethostname().to_string_lossy());
    name.chars().take(LONGEST_NAME).collect()
}

fn stamps(results: &Path, own_file: &Path) -> Vec<Stamp> {
    let of_others = paths::files_under(&results.join(MARKING)).into_iter().filter(|path| path != own_file);
    [KEPT_MARKS, SUMMARY, BY_HAND].map(|name| results.join(name)).into_iter().chain(of_others).map(stamp).collect()
}

fn stamp(path: PathBuf) -> Stamp {
    let facts = fs::metadata(&path).ok().and_then(|it| Some((it.modified().ok()?, it.len())));
    (path, facts)
}
