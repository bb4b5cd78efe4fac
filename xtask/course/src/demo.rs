use std::path::{Path, PathBuf};

use anstream::{eprint, eprintln, print};
use anyhow::Result;
use casebook_engine::exercise::Scope;
use casebook_engine::home::CourseFile;
use casebook_engine::words::counted;

use crate::course::{self, Course};
use crate::exit::Exit;
use crate::record::{self, Record};
use crate::run::Run;
use crate::{build, files};

/// Run an exercise's public tables, print the transcript and write the record
#[derive(clap::Args)]
pub struct Demo {
    exercise: String,
    /// The folder for observations.json [default: target/casebook/EXERCISE]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Demo {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here().inspect_err(|_| self.void_earlier_record())?;
        let entry = course.entry(&self.exercise).inspect_err(|_| self.void_earlier_record())?;
        let path = self.out.clone().unwrap_or_else(|| course.scratch().join(entry.name())).join(record::FILE_NAME);
        // However this run ends, even by a kill, no earlier record stands for it.
        files::write_json(&path, &Record::not_run(entry.name()))?;
        let sources = record::source_hashes(&entry.home)?;
        let ready = build::one(&course, entry)?;
        let run = Run::fresh(&ready, Scope::Public)?;
        files::write_json(&path, &Record::executed(&run, &sources)?)?;
        match run.transcript() {
            Some(transcript) => print!("{transcript}"),
            None => {
                eprint!("{}", run.failures());
                eprintln!("no transcript: {} not as declared", counted(run.undeclared().count(), "outcome"));
            }
        }
        eprintln!("record: {}", files::shown(&path));
        Ok(run.exit())
    }

    /// For a run that ends before cargo has said where the exercise and the build folder are.
    fn void_earlier_record(&self) {
        // It may have been named by its folder.
        let folder = Path::new(&self.exercise).canonicalize().unwrap_or_else(|_| self.exercise.clone().into());
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let default = || {
            let (root, _) = CourseFile::find(&std::env::current_dir().ok()?).ok()??;
            Some(course::usual_scratch(&root).join(&name))
        };
        let path = self.out.clone().or_else(default).map(|folder| folder.join(record::FILE_NAME));
        if let Some(path) = path.filter(|path| path.is_file())
            && let Err(error) = files::write_json(&path, &Record::not_run(&name))
        {
            eprintln!("{error:#}");
        }
    }
}
