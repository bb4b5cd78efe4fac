use std::collections::BTreeMap;

use crate::language::Proposal;
use anstream::println;
use anyhow::{Result, ensure};
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::report::{FAINT, STRONG, diff, visible};

use crate::build;
use crate::course::{Course, Entry};
use crate::exit::Exit;

/// Show each proposed patch as a diff against the candidate, under its summary
#[derive(clap::Args)]
pub struct Review {
    exercise: String,
}

/// An implementation's `//!` lines, and its other lines by file, as the candidate's files are named.
struct Module {
    summary: Vec<String>,
    files: BTreeMap<String, String>,
}

impl Review {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        let entry = course.entry(&self.exercise)?;
        // A student's `repaired` may not compile, so a handout lists them.
        let proposals = match entry.home.handed_out() {
            Some(given) => given.proposals.clone(),
            None => build::one(&course, entry)?.exercise.declarations.proposals,
        };
        ensure!(!proposals.is_empty(), "{} has no patches to review", entry.name());
        let candidate = Module::read(entry, CANDIDATE)?;
        for name in &proposals {
            let Module { summary, mut files } = Module::read(entry, name)?;
            println!("{STRONG}{}{STRONG:#}", visible::line(name));
            summary.iter().for_each(|line| println!("{}", format!("  {}", visible::line(line)).trim_end()));
            candidate.files.keys().for_each(|path| _ = files.entry(path.clone()).or_default());
            for (path, new) in files.iter().filter(|(path, new)| candidate.files.get(*path) != Some(new)) {
                let old = candidate.files.get(path).map_or("", |it| it);
                let twin = entry.home.conventions.counterpart(path, "", CANDIDATE, name);
                println!("\n{}", diff::texts([&visible::line(path), &visible::line(&twin)], old, new));
            }
            println!();
        }
        if let Some(table) = entry.home.own_table() {
            let table = visible::line(table);
            println!("{FAINT}Each passes every public case. To refute one, add a case that it fails to {table}.");
            println!("`{}` says which are still standing.{FAINT:#}", entry.home.test_command());
        }
        Ok(Exit::Done)
    }
}

impl Module {
    fn read(entry: &Entry, name: &str) -> Result<Self> {
        let Proposal { summary, files } = entry.language.proposal(&entry.home, name)?;
        let as_candidate =
            |(path, text): (String, _)| (entry.home.conventions.counterpart(&path, "", name, CANDIDATE), text);
        let files = files.into_iter().map(as_candidate).collect();
        Ok(Self { summary, files })
    }
}
