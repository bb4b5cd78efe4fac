//! Where a build happens, and where its program runs.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;

use anyhow::{Context, Result};
use casebook::runner::Runner;
use tempfile::TempDir;

use crate::course::{Course, Entry};

pub trait Site: Send + Sync {
    /// Holds the sources, at their paths in the course.
    fn sources(&self) -> PathBuf;

    fn out(&self) -> PathBuf;

    /// Runs `rustc` to its end.
    fn compile(&self, rustc: Command) -> Result<Output>;

    /// A worker that will ask for at most `memory` bytes.
    fn worker(&self, executable: &Path, memory: u64) -> io::Result<Command>;
}

/// For code that runs with its user's own rights.
pub struct Trusted {
    folder: TempDir,
    /// The course's root, where its own files are the sources.
    in_place: Option<PathBuf>,
    /// Where workers run.
    dir: PathBuf,
}

impl Trusted {
    /// An empty folder, for one build. Workers run in the exercise's own folder.
    pub fn scratch(course: &Course, entry: &Entry) -> Result<Arc<Self>> {
        Ok(Arc::new(Self { folder: course.temporary("build")?, in_place: None, dir: entry.home.dir.clone() }))
    }

    /// For building the exercise again and again where it stands.
    pub fn in_place(course: &Course, entry: &Entry) -> Result<Arc<Self>> {
        let (folder, in_place) = (course.temporary("build")?, Some(course.root.clone()));
        Ok(Arc::new(Self { folder, in_place, dir: entry.home.dir.clone() }))
    }
}

impl Site for Trusted {
    fn sources(&self) -> PathBuf {
        self.in_place.clone().unwrap_or_else(|| self.folder.path().join("sources"))
    }

    fn out(&self) -> PathBuf {
        self.folder.path().join("out")
    }

    fn compile(&self, mut rustc: Command) -> Result<Output> {
        match self.in_place {
            // An exercise is small, so the usual 256 units cost more than they save.
            Some(_) => {
                rustc.arg("-Ccodegen-units=4").arg(format!("-Cincremental={}", self.out().join("kept").display()))
            }
            None => rustc.arg("-Ccodegen-units=1"),
        };
        rustc.output().context("cannot start rustc")
    }

    fn worker(&self, executable: &Path, _: u64) -> io::Result<Command> {
        Ok(Runner::command(executable, &self.dir))
    }
}
