//! Compares each of an exercise's proposals with its candidate.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::home::Home;
use casebook_engine::report::{diff, visible};

use crate::course::{Course, Entry};
use crate::language::Proposal;
use crate::running::build;

/// A patch is a proposal, seen as a change to the candidate.
pub struct Patch {
    pub name: String,
    pub summary: Vec<String>,
    /// There is one diff for each file that differs.
    pub diffs: Vec<String>,
}

/// Gives each patch to `show`, and returns the exercise's home.
pub fn run(exercise: &str, show: impl Fn(Patch)) -> Result<Home> {
    let course = Course::here()?;
    let entry = course.entry(exercise)?;
    // A student's `repaired` may not compile, so a handout lists the proposals.
    let proposals = match entry.home.handed_out() {
        Some(given) => given.proposals.clone(),
        None => build::one(&course, entry)?.exercise.declarations.proposals,
    };
    ensure!(!proposals.is_empty(), "{} has no patches to review", entry.name());
    let candidate = Implementation::read(entry, CANDIDATE)?;
    for name in proposals {
        show(patch(entry, &candidate, name)?);
    }
    Ok(entry.home.clone())
}

fn patch(entry: &Entry, candidate: &Implementation, name: String) -> Result<Patch> {
    let Implementation { summary, mut files } = Implementation::read(entry, &name)?;
    // A file that only the candidate has is shown as emptied.
    for path in candidate.files.keys() {
        files.entry(path.clone()).or_default();
    }
    let mut diffs = Vec::new();
    for (path, new) in &files {
        let old = candidate.files.get(path);
        if old != Some(new) {
            let own_path = entry.home.conventions.counterpart(path, "", CANDIDATE, &name);
            let old = old.map_or("", String::as_str);
            diffs.push(diff::texts([&visible::line(path), &visible::line(&own_path)], old, new));
        }
    }
    Ok(Patch { name, summary, diffs })
}

struct Implementation {
    summary: Vec<String>,
    /// Each file's code is kept by the path that the file would have in the candidate.
    files: BTreeMap<String, String>,
}

impl Implementation {
    fn read(entry: &Entry, name: &str) -> Result<Self> {
        let Proposal { summary, files } = entry.language.proposal(&entry.home, name)?;
        let as_candidate =
            |(path, text): (String, _)| (entry.home.conventions.counterpart(&path, "", name, CANDIDATE), text);
        let files = files.into_iter().map(as_candidate).collect();
        Ok(Self { summary, files })
    }
}
