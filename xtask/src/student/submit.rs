use std::path::PathBuf;

use anstream::println;
use anyhow::{Result, ensure};
use casebook::home::{CourseFile, Home};
use casebook::report::{self, BAD, NOTICE, diagnosis, visible};
use casebook::runner::Purpose;
use casebook::shape::REPAIRED;
use casebook::text;
use casebook::words::counted;
use casebook::{hash, sources};

use crate::build::{Built, Ready, Recipe, Site, Toolchain, Trusted};
use crate::course::{Course, Entry};
use crate::exit::Exit;
use crate::handed_out::{self, MAX_WORK_BYTES};
use crate::run::Run;
use crate::tree::{self, Tree};
use crate::{bundle, files};

/// Zip your `repaired` sources to hand in, and check just what is zipped
#[derive(clap::Args)]
pub struct Submit {
    /// [default: every exercise that you have started]
    exercise: Vec<String>,
    /// [default: submission.zip, in the handout's folder]
    #[arg(long, value_name = "ZIP", value_parser = bundle::zip_name)]
    out: Option<PathBuf>,
}

impl Submit {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        let file = course.require_handout("submit")?;
        let path = self.out.unwrap_or_else(|| course.root.join("submission.zip"));
        let named = self.exercise.iter().map(|name| Ok(course.entry(name)?.name())).collect::<Result<Vec<_>>>()?;
        let (entries, left_out): (Vec<_>, Vec<_>) = course.entries.iter().partition(|entry| match named.is_empty() {
            true => sources::has_started(&entry.home),
            false => named.contains(&entry.name()),
        });
        let mut exit = Exit::Done;
        // Work done in the wrong file looks like no work at all.
        for entry in left_out.iter().filter(|_| named.is_empty()) {
            for note in diagnosis::misplaced_edits(&entry.home) {
                println!("{NOTICE}{} is left out{NOTICE:#}: {note}", entry.name());
                exit = Exit::Differs;
            }
        }
        ensure!(!entries.is_empty(), "you have not changed any `repaired` yet, so there is nothing to submit");
        let (built, toolchain) = (Built::of(&course, &entries)?, Toolchain::of(&course.root)?);
        let mut all = Tree::new();
        for entry in &entries {
            let work = handed_out::work(&course.root, &entry.path(""))?;
            let (size, limit) = (work.values().map(Vec::len).sum::<usize>(), MAX_WORK_BYTES >> 20);
            ensure!(
                size <= MAX_WORK_BYTES,
                "the `repaired` of {} is larger than the limit of {limit} MiB",
                entry.name()
            );
            exit = exit.max(check(&course, entry, Recipe::of(&course, entry, &built, &toolchain)?, &work)?);
            all.extend(work);
        }
        let shared = edited_shared_files(&course, file);
        if !shared.is_empty() {
            let paths = report::some_of(&shared, 4);
            println!(
                "{BAD}this check may not hold{BAD:#}: it was built with your edits to {paths}, which grading leaves out. Undo them to be sure."
            );
            exit = Exit::Differs;
        }
        files::write(&path, bundle::zipped(&all)?)?;
        let (sources, exercises) = (counted(all.len(), "file"), counted(entries.len(), "exercise"));
        let caveat = if exit == Exit::Done { "" } else { "; read the above before you hand it in" };
        println!("wrote {}, with {sources} of {exercises}{caveat}", files::shown(&path));
        Ok(exit)
    }
}

/// Cargo reads the manifests, and builds the crates that exercises share, where they stand.
fn edited_shared_files(course: &Course, file: &CourseFile) -> Vec<String> {
    let is_built = |path: &str| {
        let is_of_an_exercise = course.entries.iter().any(|entry| path.starts_with(&format!("{}/", entry.path(""))));
        !path.starts_with("xtask/") && (path.ends_with("Cargo.toml") || (path.ends_with(".rs") && !is_of_an_exercise))
    };
    let present = |path: &str| hash::content_hash_at(&course.root.join(path));
    let edited = file.files.iter().filter(|(path, hash)| is_built(path) && present(path).as_ref() != Some(hash));
    edited.map(|(path, _)| path.clone()).collect()
}

/// Builds `work` among the files as handed out, as grading will, and says how it fares.
fn check(course: &Course, entry: &Entry, mut recipe: Recipe, work: &Tree) -> Result<Exit> {
    let mut notes = diagnosis::misplaced_edits(&entry.home);
    let given = entry.home.handed_out().cloned().unwrap_or_default();
    recipe.externs.retain_mut(|used| {
        let (anywhere, in_tests) =
            (given.dependencies.contains(&used.name), given.test_dependencies.contains(&used.name));
        if !anywhere && !used.only_for_tests {
            notes.push(format!("grading does not give `repaired` the dependency `{}` that you added.", used.name));
        }
        used.only_for_tests |= !anywhere;
        anywhere || in_tests
    });
    let (start, frame): (Tree, Tree) =
        handed_out::originals(entry)?.into_iter().partition(|(path, _)| entry.is_in_module(path, REPAIRED));
    let mut fixtures = handed_out::differing(&course.root, &frame);
    fixtures.retain(|path| path.starts_with("fixtures/"));
    notes.extend(fixtures.iter().map(|path| format!("grading uses {} as it was handed out.", visible::line(path))));
    let site = Trusted::scratch(course, entry)?;
    let (sources, data): (Tree, Tree) = frame.into_iter().partition(|(path, _)| given.sources.contains(path));
    let exit = match recipe.build(site.clone(), &[&sources, work])? {
        Err(errors) => {
            println!("{errors}{}: {BAD}does not compile as submitted, so it would score 0{BAD:#}", entry.name());
            Exit::Differs
        }
        Ok(program) => {
            // Only now, since in grading the compiler cannot read a table.
            tree::stage(&data, &site.sources())?;
            let home = Home { root: site.sources(), dir: site.sources().join(entry.path("")), ..entry.home.clone() };
            let ready = Ready::open(&home, program, |_| false).map_err(|unready| unready.into_error(entry))?;
            let exercise = &ready.exercise;
            let run = Run::of(exercise, &ready.program.runner(Purpose::Record), &exercise.usual_slots())?;
            let words = diagnosis::of_public_cases(exercise, &run.verdicts(), given.hidden_cases);
            println!("{}", words.unwrap_or_else(|| run.failures()).trim_end());
            for (slot, _) in run.undeclared() {
                println!("  fails {}", visible::line(&exercise.case_name(slot.at)));
            }
            run.exit()
        }
    };
    if exit != Exit::Done {
        notes.extend(changed_signatures(&start, work));
    }
    notes.iter().for_each(|note| println!("  {NOTICE}note{NOTICE:#}: {note}"));
    Ok(exit)
}

fn changed_signatures(start: &Tree, work: &Tree) -> Vec<String> {
    let squeezed = |signature: &str| signature.replace(' ', "").replace(",)", ")");
    let now = signatures(work);
    let changed = signatures(start).into_iter().filter(|old| now.iter().all(|new| squeezed(new) != squeezed(old)));
    let note = |old: String| match now.iter().find(|new| new.split(['(', '<']).next() == old.split(['(', '<']).next()) {
        Some(new) => format!("you changed a signature that the cases may rely on, from `{old}` to `{new}`."),
        None => format!("you removed or renamed `{old}`, which the cases may rely on."),
    };
    changed.map(note).map(|note| visible::line(&note)).collect()
}

/// Found by their text, since a parser of Rust is too much for every student to compile.
fn signatures(sources: &Tree) -> Vec<String> {
    let mut found = Vec::new();
    for text in
        sources.values().map(|bytes| text::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into()))
    {
        let heads = text.split("pub fn ").skip(1).filter_map(|rest| rest.split('{').next());
        found.extend(heads.map(|head| format!("pub fn {}", head.split_whitespace().collect::<Vec<_>>().join(" "))));
    }
    found
}
