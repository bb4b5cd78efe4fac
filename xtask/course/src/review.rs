use std::collections::BTreeMap;

use anstream::println;
use anyhow::{Result, ensure};
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::report::{FAINT, STRONG, diff, visible};
use casebook_engine::{paths, text};
use casebook_rust::CONVENTIONS;

use crate::course::{Course, Entry};
use crate::exit::Exit;
use crate::{build, files};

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
                let twin = CONVENTIONS.counterpart(path, "", CANDIDATE, name);
                println!("\n{}", diff::texts([&visible::line(path), &visible::line(&twin)], old, new));
            }
            println!();
        }
        if let Some(table) = entry.home.own_table() {
            let table = visible::line(table);
            let name = entry.name();
            println!("{FAINT}Each passes every public case. To refute one, add a case that it fails to {table}.");
            println!("`cargo test -p {name}` says which are still standing.{FAINT:#}");
        }
        Ok(Exit::Done)
    }
}

impl Module {
    fn read(entry: &Entry, name: &str) -> Result<Self> {
        let library = entry.library().map(|library| files::read_text(library.src_path.as_std_path())).transpose()?;
        let above =
            library.as_deref().and_then(|text| text.split_once(&format!("pub mod {name};"))).unwrap_or_default().0;
        let outer: Vec<_> = above.lines().rev().map_while(|line| line.trim().strip_prefix("///")).collect();
        let mut summary: Vec<_> = outer.into_iter().rev().map(|line| line.trim().to_owned()).collect();
        let mut files = BTreeMap::new();
        for path in entry.home.conventions.files_of(&entry.home.dir, name) {
            let text = text::with_lf(&files::read_text(&path)?);
            let path = paths::slash_path(&entry.home.dir, &path);
            let is_root = [format!("src/{name}.rs"), format!("src/{name}/mod.rs")].contains(&path);
            let (doc, code): (Vec<_>, Vec<_>) = text.lines().partition(|line| is_root && line.starts_with("//!"));
            summary.extend(doc.iter().map(|line| line["//!".len()..].trim().to_owned()));
            files.insert(CONVENTIONS.counterpart(&path, "", name, CANDIDATE), code.join("\n").trim().to_owned());
        }
        Ok(Self { summary, files })
    }
}
