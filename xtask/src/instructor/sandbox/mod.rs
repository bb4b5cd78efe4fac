//! Where submissions are compiled and run.

#[cfg(not(target_os = "linux"))]
#[path = "elsewhere.rs"]
mod kernel;
#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod kernel;
#[cfg(target_os = "linux")]
mod syscalls;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, io};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::build::Toolchain;
use crate::files;

/// Programs and libraries: what a linker and a worker need of the system. Not all of `/usr`, where courses are kept too.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/local/bin",
    "/usr/local/lib",
    "/nix/store",
    "/etc/ld.so.cache",
    "/dev/urandom",
];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Isolation {
    /// Landlock decides which files can be opened.
    Landlock,
    /// Root runs all of it as another user, who is kept out by the files' permissions.
    OtherUser,
    None,
}

pub struct Sandbox {
    pub isolation: Isolation,
    pub toolchain: Toolchain,
    system: Vec<PathBuf>,
    search_path: OsString,
    home: TempDir,
    cells_made: AtomicU32,
}

/// What one process may do.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has a sandbox"))]
struct Policy<'a> {
    isolation: Isolation,
    readable: Vec<&'a Path>,
    writable: &'a Path,
    /// Tells cells that are in use at one time apart.
    cell: u32,
    /// A worker's memory, in bytes. The compiler has none.
    worker_memory: Option<u64>,
}

impl Sandbox {
    /// Refuses if a submission could read any of `secrets`.
    pub fn new(
        isolation: Isolation,
        toolchain: Toolchain,
        also_readable: &[PathBuf],
        secrets: &[&Path],
    ) -> Result<Self> {
        let system: Vec<_> =
            SYSTEM.iter().map(PathBuf::from).chain(also_readable.iter().map(|it| files::resolved(it))).collect();
        if isolation != Isolation::None {
            kernel::require(isolation, secrets)?;
            for secret in secrets.iter().map(|secret| files::resolved(secret)) {
                for open in system.iter().map(PathBuf::as_path).chain([&*toolchain.sysroot]).map(files::resolved) {
                    let (shown, open_shown) = (secret.display(), open.display());
                    ensure!(
                        !secret.starts_with(&open),
                        "submissions may read {open_shown}, and {shown} is in it; move it"
                    );
                }
            }
        }
        let home = TempDir::with_prefix("casebook-").context("cannot make a temporary folder")?;
        let is_open = |folder: &PathBuf| system.iter().any(|open| files::resolved(folder).starts_with(open));
        let search_path = env::join_paths(env::split_paths(&env::var_os("PATH").unwrap_or_default()).filter(is_open))?;
        Ok(Self { isolation, toolchain, system, search_path, home, cells_made: AtomicU32::new(0) })
    }

    /// For libraries that every compilation may read.
    pub fn libraries(&self) -> PathBuf {
        self.home.path().join("libraries")
    }

    /// Once the libraries are in place.
    pub fn open_libraries(&self) -> io::Result<()> {
        kernel::open_to_others(self.home.path(), &self.libraries())
    }

    pub fn cell(&self) -> io::Result<Cell> {
        let cell = Cell {
            isolation: self.isolation,
            system: self.system.clone(),
            search_path: self.search_path.clone(),
            tools: [self.toolchain.sysroot.clone(), self.libraries()],
            folder: TempDir::with_prefix_in("cell-", self.home.path())?,
            number: self.cells_made.fetch_add(1, Ordering::Relaxed),
        };
        [cell.sources(), cell.out(), cell.scratch()].iter().try_for_each(fs::create_dir)?;
        Ok(cell)
    }
}

/// One submission's own folder. It starts empty, so nothing in it can be another's.
pub struct Cell {
    isolation: Isolation,
    system: Vec<PathBuf>,
    search_path: OsString,
    tools: [PathBuf; 2],
    folder: TempDir,
    number: u32,
}

impl Cell {
    pub fn sources(&self) -> PathBuf {
        self.folder.path().join("sources")
    }

    pub fn out(&self) -> PathBuf {
        self.folder.path().join("out")
    }

    fn scratch(&self) -> PathBuf {
        self.folder.path().join("scratch")
    }

    /// For a file of the grader's own, which nothing in the cell can open.
    pub fn log(&self) -> PathBuf {
        self.folder.path().join("log")
    }

    /// `rustc` with none of the instructor's environment, able to read the sources and the toolchain.
    pub fn compiler(&self, rustc: &Command) -> io::Result<Command> {
        let (sources, out) = (self.sources(), self.out());
        let mut command = self.bare(rustc.get_program().as_ref(), &out);
        command.args(rustc.get_args()).current_dir(&sources);
        command.envs(rustc.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let readable = self.system.iter().chain(&self.tools).chain([&sources]).map(PathBuf::as_path).collect();
        self.confine(
            command,
            Policy { isolation: self.isolation, readable, writable: &out, cell: self.number, worker_memory: None },
        )
    }

    /// A worker in a scratch folder that is emptied for it.
    pub fn worker(&self, executable: &Path, memory: u64) -> io::Result<Command> {
        let scratch = self.scratch();
        for left in fs::read_dir(&scratch)?.flatten().map(|entry| entry.path()) {
            // What a submission makes hard to remove can reach only its own later cases.
            let _ = fs::remove_file(&left).or_else(|_| fs::remove_dir_all(&left));
        }
        let mut command = self.bare(executable, &scratch);
        // Each further arena would reserve 64 MB of the limited address space.
        command.current_dir(&scratch).env("MALLOC_ARENA_MAX", "1");
        let readable = self.system.iter().map(PathBuf::as_path).chain([executable]).collect();
        let worker_memory = Some(memory);
        self.confine(
            command,
            Policy { isolation: self.isolation, readable, writable: &scratch, cell: self.number, worker_memory },
        )
    }

    fn bare(&self, program: &Path, temporary: &Path) -> Command {
        let mut command = Command::new(program);
        // Without a sandbox there is nothing to keep from it, and other systems' linkers need their variables.
        if self.isolation != Isolation::None {
            command.env_clear().env("PATH", &self.search_path);
        }
        command.env("TMPDIR", temporary);
        command
    }

    fn confine(&self, mut command: Command, policy: Policy) -> io::Result<Command> {
        if self.isolation != Isolation::None {
            kernel::confine(&mut command, &policy, self.folder.path())?;
        }
        Ok(command)
    }
}
