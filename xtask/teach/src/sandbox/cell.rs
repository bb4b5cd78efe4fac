//! Where one submission is compiled and run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, io};

use casebook_engine::build_dir::{Permissions, WorkerCommand, WorkerFiles};
use casebook_engine::tree::stage;
use tempfile::TempDir;

use super::kernel;
use super::policy::{Isolation, Policy};
use super::worker_folder::WorkerFolder;

/// What all the cells of one sandbox have in common.
#[derive(Clone)]
pub(crate) struct CellSettings {
    pub isolation: Isolation,
    pub landlock_abi: u8,
    pub(crate) keeps_user: bool,
    pub(crate) permissions: Permissions,
    /// Compilers and workers may read these.
    pub(crate) system: Vec<PathBuf>,
    /// Only compilers may read these.
    pub tools: Vec<PathBuf>,
    pub(crate) search_path: OsString,
    /// Every program preloads these libraries, which are in `folder`.
    pub(crate) shims: Vec<&'static str>,
    /// The cells are made in this folder.
    pub folder: PathBuf,
}

impl CellSettings {
    pub(crate) fn libraries(&self) -> PathBuf {
        self.folder.join("libraries")
    }
}

/// One submission's own folder. It starts empty, so nothing in it can be another's, and no answer is there to be named.
pub struct Cell {
    settings: CellSettings,
    folder: TempDir,
    number: u32,
}

impl Cell {
    pub(super) fn new(settings: &CellSettings) -> io::Result<Self> {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let cell = Self {
            settings: settings.clone(),
            folder: TempDir::with_prefix_in("cell-", &settings.folder)?,
            number: MADE.fetch_add(1, Ordering::Relaxed),
        };
        fs::create_dir(cell.sources())?;
        fs::create_dir(cell.out())?;
        Ok(cell)
    }

    /// Makes another cell for the same submission. Neither can open the other's files.
    pub(crate) fn sibling(&self) -> io::Result<Self> {
        Self::new(&self.settings)
    }

    pub fn sources(&self) -> PathBuf {
        self.folder.path().join("sources")
    }

    pub fn out(&self) -> PathBuf {
        self.folder.path().join("out")
    }

    /// Gives the path for a file of the grader's own, which nothing in the cell can open.
    pub fn log(&self) -> PathBuf {
        self.folder.path().join("log")
    }

    /// Confines a compiler. It gets none of the instructor's environment, and can read the sources and the toolchain.
    pub fn compiler(&self, compiler: &Command) -> io::Result<Command> {
        let sources = self.sources();
        let out = self.out();
        let mut command = self.bare(compiler.get_program().as_ref(), &out);
        command.args(compiler.get_args()).current_dir(&sources);
        command.envs(compiler.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let libraries = self.settings.libraries();
        let tools = self.settings.tools.iter().chain([&libraries]);
        let readable = self.settings.system.iter().chain(tools).chain([&sources]).map(PathBuf::as_path).collect();
        self.confine(&mut command, readable, &out, None, false)?;
        Ok(command)
    }

    /// Confines a worker to a new folder of its own.
    pub fn worker(&self, executable: &Path, memory: u64) -> io::Result<WorkerCommand> {
        self.worker_among(executable, memory, &WorkerFiles::default())
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.settings.isolation != Isolation::None
    }

    pub(crate) fn worker_among(
        &self,
        executable: &Path,
        memory: u64,
        files: &WorkerFiles,
    ) -> io::Result<WorkerCommand> {
        let permissions = self.settings.permissions;
        let mut folder = WorkerFolder::new(self.folder.path(), permissions)?;
        stage(&files.copied, folder.path())?;
        let mut command = self.bare(executable, folder.path());
        if permissions.processes {
            // The loader would complain on the stderr of each program that starts in another folder.
            command.env_remove("LD_PRELOAD");
        }
        // Each further arena would reserve 64 MB of the limited address space.
        command.current_dir(folder.path()).env("MALLOC_ARENA_MAX", "1");
        let readable =
            self.settings.system.iter().chain(&files.readable).map(PathBuf::as_path).chain([executable]).collect();
        folder.supervisor = self.confine(&mut command, readable, folder.path(), Some(memory), files.forks)?;
        Ok(WorkerCommand { command, surroundings: Some(Arc::new(folder)) })
    }

    fn bare(&self, program: &Path, temporary: &Path) -> Command {
        let mut command = Command::new(program);
        // Without a sandbox there is nothing to keep from it, and other systems' linkers need their variables.
        if self.settings.isolation != Isolation::None {
            command.env_clear().env("PATH", &self.settings.search_path);
        }
        if !self.settings.shims.is_empty() {
            // The paths are from the program's own folder, since the loader would split a whole path at any space in
            // it.
            let shims: Vec<_> = self.settings.shims.iter().map(|name| format!("../../{name}")).collect();
            command.env("LD_PRELOAD", shims.join(":"));
        }
        command.env("TMPDIR", temporary);
        command
    }

    fn confine(
        &self,
        command: &mut Command,
        readable: Vec<&Path>,
        writable: &Path,
        worker_memory: Option<u64>,
        forks: bool,
    ) -> io::Result<Option<kernel::Supervisor>> {
        let CellSettings { isolation, landlock_abi, keeps_user, .. } = self.settings;
        if isolation == Isolation::None {
            return Ok(None);
        }
        let permissions = if worker_memory.is_some() { self.settings.permissions } else { Permissions::default() };
        let policy = Policy {
            isolation,
            landlock_abi,
            keeps_user,
            permissions,
            forks,
            readable,
            writable,
            cell: self.number,
            worker_memory,
        };
        kernel::confine(command, &policy, self.folder.path())
    }
}
