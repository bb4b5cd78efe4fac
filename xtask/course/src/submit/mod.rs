mod check;
mod extras;

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Result, ensure};
use casebook_engine::conventions::Conventions;
use casebook_engine::home::CourseFile;
use casebook_engine::report::{self, BAD, NOTICE, diagnosis};
use casebook_engine::words::counted;
use casebook_engine::{hash, sources};

use self::check::check;
use self::extras::extras;
use crate::build::Built;
use crate::course::{Course, Entry};
use crate::exit::Exit;
use crate::handed_out::{self, MAX_WORK_BYTES};
use crate::tree::{self, Tree};
use crate::{bundle, files};

/// Zip your `repaired` sources, your own cases and your answers to hand in, and check just what is zipped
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
        let built = Built::of(&course, &entries)?;
        let mut all = Tree::new();
        for entry in &entries {
            let work = handed_out::work(&course.root, &entry.path(""))?;
            let size = work.values().map(Vec::len).sum::<usize>();
            let limit = MAX_WORK_BYTES >> 20;
            ensure!(
                size <= MAX_WORK_BYTES,
                "the `repaired` of {} is larger than the limit of {limit} MiB",
                entry.name()
            );
            let table = entry.home.own_table().map(|path| course.root.join(path)).filter(|path| path.is_file());
            let table = tree::read(&course.root, table)?;
            exit = exit.max(match entry.language.build_script(&entry.home) {
                Some(script) => unchecked(entry, &script),
                None => check(&course, entry, built.recipe(entry)?, &work, table.values().next())?,
            });
            all.extend(work.into_iter().chain(table).chain(extras(&course, entry)?));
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
        let sources = counted(all.len(), "file");
        let exercises = counted(entries.len(), "exercise");
        let caveat = if exit == Exit::Done { "" } else { "; read the above before you hand it in" };
        println!("wrote {}, with {sources} of {exercises}{caveat}", files::shown(&path));
        Ok(exit)
    }
}

/// Cargo's build has run the student's `script`, so it does not tell how grading will build.
fn unchecked(entry: &Entry, script: &Path) -> Exit {
    let note = diagnosis::build_script(&entry.home.relative(script));
    println!("{}: {BAD}it could not be checked{BAD:#}: {note}", entry.name());
    Exit::Differs
}

/// Cargo reads the manifests, and builds the crates that exercises share, where they stand.
fn edited_shared_files(course: &Course, file: &CourseFile) -> Vec<String> {
    let is_built = |path: &str| {
        let is_of_an_exercise = course.entries.iter().any(|entry| path.starts_with(&format!("{}/", entry.path(""))));
        let is_built_by =
            |it: &Conventions| path.ends_with(it.manifest) || (path.ends_with(it.extension) && !is_of_an_exercise);
        !path.starts_with("xtask/") && course.languages.iter().any(|language| is_built_by(language.conventions()))
    };
    let present = |path: &str| hash::content_hash_at(&course.root.join(path));
    let edited = file.files.iter().filter(|(path, hash)| is_built(path) && present(path).as_ref() != Some(hash));
    edited.map(|(path, _)| path.clone()).collect()
}
