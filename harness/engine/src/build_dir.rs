//! Describes the folder in which a build happens, and in which its workers run.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;

use crate::outcome::Call;
use crate::tree::failed;

/// What a folder's builds are for, by which a language can choose the compiler's quickest settings.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    /// The same sources are built again after each save.
    EachSave,
    Once,
    /// The build is made once, and nobody will debug it.
    Grading,
}

pub trait BuildDir: Send + Sync {
    /// Gives the folder that holds the sources, at their paths in the course.
    fn sources(&self) -> PathBuf;

    fn out(&self) -> PathBuf;

    fn usage(&self) -> Usage;

    /// Runs the compiler to its end.
    fn compile(&self, compiler: Command) -> io::Result<Output>;

    /// Gives the command for a worker that will ask for at most `memory` bytes.
    fn worker(&self, executable: &Path, memory: u64) -> io::Result<WorkerCommand>;

    /// Gives a build folder like this one, for a further build. It may hold what an earlier one of that `name` left.
    fn another(&self, name: &str) -> io::Result<Arc<dyn BuildDir>>;
}

/// How to start one worker.
pub struct WorkerCommand {
    pub command: Command,
    /// A worker has these in a sandbox. They have to outlive its process.
    pub surroundings: Option<Arc<dyn Surroundings>>,
}

/// What a sandbox sees of one worker.
pub trait Surroundings: Send + Sync {
    /// Says whether a later call could not tell that there have been earlier ones.
    fn is_untouched(&self) -> bool;

    /// Says what the sandbox or the machine put in the way of the call that has just ended.
    fn obstacle(&self, call: &Call) -> Option<String>;
}

/// A build folder for code that runs with its user's own rights.
#[derive(Clone)]
pub struct LocalDir {
    pub folder: PathBuf,
    /// This value removes the folder when it is dropped, if the folder is a temporary one.
    pub keeper: Arc<dyn Any + Send + Sync>,
    /// The course's root, where its own files are the sources.
    pub in_place: Option<PathBuf>,
    /// The exercise's folder, in which workers run.
    pub dir: PathBuf,
}

impl BuildDir for LocalDir {
    fn sources(&self) -> PathBuf {
        self.in_place.clone().unwrap_or_else(|| self.folder.join("sources"))
    }

    fn out(&self) -> PathBuf {
        self.folder.join("out")
    }

    fn usage(&self) -> Usage {
        if self.in_place.is_some() { Usage::EachSave } else { Usage::Once }
    }

    fn compile(&self, mut compiler: Command) -> io::Result<Output> {
        compiler.output().map_err(|error| failed("start the compiler", &error))
    }

    fn worker(&self, executable: &Path, _: u64) -> io::Result<WorkerCommand> {
        let mut command = Command::new(executable);
        command.current_dir(&self.dir);
        Ok(WorkerCommand { command, surroundings: None })
    }

    fn another(&self, name: &str) -> io::Result<Arc<dyn BuildDir>> {
        Ok(Arc::new(Self { folder: self.folder.join(name), in_place: None, ..self.clone() }))
    }
}
