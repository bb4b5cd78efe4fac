//! Where a build happens, and where its program runs.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;
use std::{env, io};

use super::failed;
use crate::outcome::Call;

/// Only on Linux is the harness ever a shared library.
pub(crate) const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";

pub trait Site: Send + Sync {
    /// Holds the sources, at their paths in the course.
    fn sources(&self) -> PathBuf;

    fn out(&self) -> PathBuf;

    /// Runs `rustc` to its end.
    fn compile(&self, rustc: Command) -> io::Result<Output>;

    /// A worker that will ask for at most `memory` bytes.
    fn worker(&self, executable: &Path, memory: u64) -> io::Result<WorkerCommand>;

    /// One like this, for a further build. It may hold what an earlier one of that `name` left.
    fn another(&self, name: &str) -> io::Result<Arc<dyn Site>>;
}

/// How to start one worker.
pub struct WorkerCommand {
    pub command: Command,
    /// A worker has these in a sandbox. They have to outlive its process.
    pub surroundings: Option<Arc<dyn Surroundings>>,
}

/// What a sandbox sees of one worker.
pub trait Surroundings: Send + Sync {
    /// Whether a later call could not tell that there have been earlier ones.
    fn is_untouched(&self) -> bool;

    /// What the sandbox or the machine put in the way of the call that has just ended.
    fn obstacle(&self, call: &Call) -> Option<String>;
}

/// For code that runs with its user's own rights.
#[derive(Clone)]
pub struct Trusted {
    pub folder: PathBuf,
    /// Whatever removes the folder when it is dropped.
    pub keeper: Arc<dyn Any + Send + Sync>,
    /// The course's root, where its own files are the sources.
    pub in_place: Option<PathBuf>,
    /// Where workers run, as cargo runs a test in its crate's folder.
    pub dir: PathBuf,
    /// The folders of the shared libraries that a program which cargo built needs.
    pub shared_libraries: Vec<PathBuf>,
}

impl Site for Trusted {
    fn sources(&self) -> PathBuf {
        self.in_place.clone().unwrap_or_else(|| self.folder.join("sources"))
    }

    fn out(&self) -> PathBuf {
        self.folder.join("out")
    }

    fn compile(&self, mut rustc: Command) -> io::Result<Output> {
        match self.in_place {
            // An exercise is small, so the usual 256 units cost more than they save.
            Some(_) => {
                rustc.arg("-Ccodegen-units=4").arg(format!("-Cincremental={}", self.out().join("kept").display()))
            }
            None => rustc.arg("-Ccodegen-units=1"),
        };
        rustc.output().map_err(|error| failed("start rustc", &error))
    }

    fn worker(&self, executable: &Path, _: u64) -> io::Result<WorkerCommand> {
        let mut command = Command::new(executable);
        command.current_dir(&self.dir).env("CARGO_MANIFEST_DIR", &self.dir);
        if !self.shared_libraries.is_empty() {
            let inherited: Vec<_> = env::var_os(LIBRARY_PATH).iter().flat_map(env::split_paths).collect();
            let folders = env::join_paths(self.shared_libraries.iter().chain(&inherited)).map_err(io::Error::other)?;
            command.env(LIBRARY_PATH, folders);
        }
        Ok(WorkerCommand { command, surroundings: None })
    }

    fn another(&self, name: &str) -> io::Result<Arc<dyn Site>> {
        Ok(Arc::new(Self { folder: self.folder.join(name), in_place: None, ..self.clone() }))
    }
}
