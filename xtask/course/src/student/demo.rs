//! Runs an exercise's public tables, and writes the record.

use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::Result;
use casebook_engine::exercise::Scope;
use casebook_engine::home::CourseFile;

use crate::course::{self, Course};
use crate::plumbing::exit::Exit;
use crate::plumbing::files;
use crate::running::build;
use crate::running::record::{self, Record};
use crate::running::run::Run;

pub struct Demonstration {
    /// There is a transcript only if every outcome is as declared.
    pub transcript: Option<String>,
    pub failures: String,
    pub failure_count: usize,
    pub record: PathBuf,
    pub exit: Exit,
}

/// Writes the record to the folder `out`, or else to the exercise's scratch folder.
pub fn run(exercise: &str, out: Option<&Path>) -> Result<Demonstration> {
    let course = Course::here().inspect_err(|_| void_earlier_record(exercise, out))?;
    let entry = course.entry(exercise).inspect_err(|_| void_earlier_record(exercise, out))?;
    let folder = out.map_or_else(|| course.scratch().join(entry.name()), Path::to_owned);
    let path = folder.join(record::FILE_NAME);
    // However this run ends, even by a kill, no earlier record stands for it.
    files::write_json(&path, &Record::not_run(entry.name()))?;
    let sources = record::source_hashes(&entry.home)?;
    let ready = build::one(&course, entry)?;
    let run = Run::fresh(&ready, Scope::Public)?;
    files::write_json(&path, &Record::executed(&run, &sources)?)?;
    Ok(Demonstration {
        transcript: run.transcript(),
        failures: run.failures(),
        failure_count: run.undeclared().count(),
        record: path,
        exit: run.exit(),
    })
}

/// Marks an earlier record as not run, when this run ends before it has found the exercise and the build folder.
fn void_earlier_record(exercise: &str, out: Option<&Path>) {
    // The exercise may have been named by its folder.
    let folder = Path::new(exercise).canonicalize().unwrap_or_else(|_| exercise.into());
    let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let default = || {
        let (root, _) = CourseFile::find(&std::env::current_dir().ok()?).ok()??;
        Some(course::usual_scratch(&root).join(&name))
    };
    let path = out.map(Path::to_owned).or_else(default).map(|folder| folder.join(record::FILE_NAME));
    if let Some(path) = path.filter(|path| path.is_file())
        && let Err(error) = files::write_json(&path, &Record::not_run(&name))
    {
        eprintln!("{error:#}");
    }
}
