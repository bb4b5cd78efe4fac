//! Describes the folder in which a build happens, and in which its workers run.

use std::any::Any;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;
use std::{env, io};

use serde::{Deserialize, Serialize};

use crate::outcome::Call;
use crate::tree::{Tree, failed, stage};
use crate::{hash, words};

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
    fn worker(&self, executable: &Path, memory: u64, files: Option<&WorkerFiles>) -> io::Result<WorkerCommand>;

    /// Says whether each worker has ports of its own.
    fn has_own_ports(&self) -> bool;

    /// Gives a build folder like this one, for a further build. It may hold what an earlier one of that `name` left.
    fn another(&self, name: &str) -> io::Result<Arc<dyn BuildDir>>;
}

/// What an exercise's cases may do in a sandbox, besides computing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Permissions {
    pub processes: bool,
    pub loopback: bool,
}

impl Permissions {
    /// Reads the words of an exercise's `allow`.
    pub fn named(words: &[String]) -> Result<Self, String> {
        let known = ["processes", "loopback"];
        if let Some(other) = words.iter().find(|word| !known.contains(&word.as_str())) {
            return Err(format!("`allow` cannot have `{}`; {}", other.escape_debug(), words::suggest(other, &known)));
        }
        let [processes, loopback] = known.map(|name| words.iter().any(|word| word == name));
        Ok(Self { processes, loopback })
    }

    pub fn are_any(self) -> bool {
        self.processes || self.loopback
    }
}

/// Waits until no other case of this user is using the machine's ports. The turn lasts while the file is open.
pub fn ports_turn() -> io::Result<File> {
    let user = hash::sha256(env::home_dir().unwrap_or_default().as_os_str().as_encoded_bytes());
    let path = env::temp_dir().join(format!("casebook-ports-{user:.12}.lock"));
    let file = File::options().read(true).append(true).create(true).open(&path);
    let file = file.map_err(|error| failed(&format!("open {}", path.display()), &error))?;
    file.lock()?;
    Ok(file)
}

/// The files among which a worker runs.
#[derive(Default)]
pub struct WorkerFiles {
    /// Its folder is a new one, and starts with a copy of these.
    pub copied: Tree,
    /// It may read and run these parts of its build folder, and of its toolchain.
    pub readable: Vec<PathBuf>,
    /// Whether its first process, which runs none of the exercise's code, makes a copy of itself for each call.
    pub forks: bool,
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

    fn worker(&self, executable: &Path, _: u64, files: Option<&WorkerFiles>) -> io::Result<WorkerCommand> {
        let mut command = Command::new(executable);
        let Some(files) = files else {
            command.current_dir(&self.dir);
            return Ok(WorkerCommand { command, surroundings: None });
        };
        let folder = OwnFolder(self.folder.join(format!("run-{:x}", RandomState::new().hash_one(()))));
        fs::create_dir_all(&folder.0)?;
        stage(&files.copied, &folder.0)?;
        command.current_dir(&folder.0);
        Ok(WorkerCommand { command, surroundings: Some(Arc::new(folder)) })
    }

    fn has_own_ports(&self) -> bool {
        false
    }

    fn another(&self, name: &str) -> io::Result<Arc<dyn BuildDir>> {
        Ok(Arc::new(Self { folder: self.folder.join(name), in_place: None, ..self.clone() }))
    }
}

/// The folder of one worker outside a sandbox. It is removed when this is dropped.
struct OwnFolder(PathBuf);

impl Surroundings for OwnFolder {
    fn is_untouched(&self) -> bool {
        fs::read_dir(&self.0).is_ok_and(|mut entries| entries.next().is_none())
    }

    fn obstacle(&self, _: &Call) -> Option<String> {
        None
    }
}

impl Drop for OwnFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
