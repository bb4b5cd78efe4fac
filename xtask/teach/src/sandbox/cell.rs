//! Where one submission is compiled and run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, io};

use casebook_engine::build_dir::WorkerCommand;
use tempfile::TempDir;

use super::scratch::Scratch;
use super::{Isolation, Policy, RENAMER, Sandbox, kernel};

/// One submission's own folder. It starts empty, so nothing in it can be another's.
pub struct Cell {
    isolation: Isolation,
    landlock_abi: u8,
    keeps_user: bool,
    system: Vec<PathBuf>,
    search_path: OsString,
    tools: [PathBuf; 2],
    folder: TempDir,
    number: u32,
}

fn next_number() -> u32 {
    static MADE: AtomicU32 = AtomicU32::new(0);
    MADE.fetch_add(1, Ordering::Relaxed)
}

impl Cell {
    pub fn new(sandbox: &Sandbox) -> io::Result<Self> {
        let cell = Self {
            isolation: sandbox.isolation,
            landlock_abi: sandbox.landlock_abi,
            keeps_user: sandbox.keeps_user,
            system: sandbox.system.clone(),
            search_path: sandbox.search_path.clone(),
            tools: [sandbox.toolchain.sysroot.clone(), sandbox.libraries()],
            folder: TempDir::with_prefix_in("cell-", sandbox.folder.path())?,
            number: next_number(),
        };
        cell.furnished()
    }

    /// Another for the same submission. Neither can open the other's files.
    pub fn sibling(&self) -> io::Result<Self> {
        let folder = TempDir::with_prefix_in("cell-", self.folder.path().parent().unwrap_or(self.folder.path()))?;
        let system = self.system.clone();
        let search_path = self.search_path.clone();
        let tools = self.tools.clone();
        Self { folder, system, search_path, tools, number: next_number(), ..*self }.furnished()
    }

    fn furnished(self) -> io::Result<Self> {
        [self.sources(), self.out()].iter().try_for_each(fs::create_dir).map(|()| self)
    }

    pub fn sources(&self) -> PathBuf {
        self.folder.path().join("sources")
    }

    pub fn out(&self) -> PathBuf {
        self.folder.path().join("out")
    }

    /// For a file of the grader's own, which nothing in the cell can open.
    pub fn log(&self) -> PathBuf {
        self.folder.path().join("log")
    }

    /// `rustc` with none of the instructor's environment, able to read the sources and the toolchain.
    pub fn compiler(&self, rustc: &Command) -> io::Result<Command> {
        let sources = self.sources();
        let out = self.out();
        let mut command = self.bare(rustc.get_program().as_ref(), &out);
        command.args(rustc.get_args()).current_dir(&sources);
        command.envs(rustc.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let readable = self.system.iter().chain(&self.tools).chain([&sources]).map(PathBuf::as_path).collect();
        self.confine(&mut command, readable, &out, None)?;
        Ok(command)
    }

    /// A worker in a new folder of its own.
    pub fn worker(&self, executable: &Path, memory: u64) -> io::Result<WorkerCommand> {
        let mut scratch = Scratch::new(self.folder.path())?;
        let mut command = self.bare(executable, scratch.path());
        // Each further arena would reserve 64 MB of the limited address space.
        command.current_dir(scratch.path()).env("MALLOC_ARENA_MAX", "1");
        let readable = self.system.iter().map(PathBuf::as_path).chain([executable]).collect();
        scratch.supervisor = self.confine(&mut command, readable, scratch.path(), Some(memory))?;
        Ok(WorkerCommand { command, surroundings: Some(Arc::new(scratch)) })
    }

    fn bare(&self, program: &Path, temporary: &Path) -> Command {
        let mut command = Command::new(program);
        // Without a sandbox there is nothing to keep from it, and other systems' linkers need their variables.
        if self.isolation != Isolation::None {
            command.env_clear().env("PATH", &self.search_path);
        }
        if self.landlock_abi == 1 {
            // From the program's own folder, since the loader would split a whole path at any space in it.
            command.env("LD_PRELOAD", format!("../../{RENAMER}"));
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
    ) -> io::Result<Option<kernel::Supervisor>> {
        let Self { isolation, landlock_abi, keeps_user, number: cell, .. } = *self;
        if isolation == Isolation::None {
            return Ok(None);
        }
        let policy = Policy { isolation, landlock_abi, keeps_user, readable, writable, cell, worker_memory };
        kernel::confine(command, &policy, self.folder.path())
    }
}
