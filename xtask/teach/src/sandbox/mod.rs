//! Where submissions are compiled and run.

pub mod builder;
#[cfg(target_os = "linux")]
mod caller;
mod cell;
#[cfg(target_os = "linux")]
mod file_rules;
#[cfg(not(target_os = "linux"))]
#[path = "elsewhere.rs"]
mod kernel;
#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod kernel;
#[cfg(target_os = "linux")]
mod listener;
mod run_folder;
mod scratch;
pub mod settings;
#[cfg(target_os = "linux")]
mod signals;
#[cfg(target_os = "linux")]
mod supervisor;
#[cfg(target_os = "linux")]
mod syscalls;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, io};

use anyhow::{Context, Result, ensure};
use casebook_course::files;
use casebook_rust::Toolchain;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

pub use self::cell::Cell;
use self::run_folder::RunFolder;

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
    "/etc/localtime",
    "/usr/share/zoneinfo",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];

const MOST_FILE_MIB: u64 = 256;
/// The last version of Landlock whose rights have been weighed here.
const NEWEST_LANDLOCK: u8 = 5;
/// In the sandbox's home, under Landlock's first ABI alone.
const RENAMER: &str = "rename.so";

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
    landlock_abi: u8,
    system: Vec<PathBuf>,
    search_path: OsString,
    keeps_user: bool,
    folder: TempDir,
    _home: Arc<RunFolder>,
}

/// What one process may do.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has a sandbox"))]
struct Policy<'a> {
    isolation: Isolation,
    landlock_abi: u8,
    keeps_user: bool,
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
        Self::with_landlock_up_to(NEWEST_LANDLOCK, isolation, toolchain, also_readable, secrets)
    }

    /// As on a kernel whose Landlock is no newer than `abi`. Only tests ask for an older one.
    pub fn with_landlock_up_to(
        abi: u8,
        isolation: Isolation,
        toolchain: Toolchain,
        also_readable: &[PathBuf],
        secrets: &[&Path],
    ) -> Result<Self> {
        let landlock_abi = if isolation == Isolation::None { 0 } else { kernel::landlock_abi().min(abi) };
        // The supervisor compares a file's real path with these.
        let mut system: Vec<_> = SYSTEM
            .iter()
            .map(Path::new)
            .chain(also_readable.iter().map(PathBuf::as_path))
            .map(files::resolved)
            .collect();
        if isolation != Isolation::None {
            kernel::require(isolation, landlock_abi, secrets)?;
            for secret in secrets.iter().map(|secret| files::resolved(secret)) {
                for open in system.iter().map(PathBuf::as_path).chain([&*toolchain.sysroot]).map(files::resolved) {
                    let shown = secret.display();
                    let open_shown = open.display();
                    ensure!(
                        !secret.starts_with(&open),
                        "submissions may read {open_shown}, and {shown} is in it; move it"
                    );
                }
            }
        }
        let home = RunFolder::shared().context("cannot make a temporary folder")?;
        let folder = TempDir::with_prefix_in("sandbox-", home.path()).context("cannot make a temporary folder")?;
        kernel::let_workers_into(folder.path())?;
        let is_open = |folder: &PathBuf| system.iter().any(|open| files::resolved(folder).starts_with(open));
        let search_path = env::join_paths(env::split_paths(&env::var_os("PATH").unwrap_or_default()).filter(is_open))?;
        if landlock_abi == 1 {
            let renamer = folder.path().join(RENAMER);
            kernel::build_renamer(&toolchain, &renamer).context("cannot prepare the sandbox for this kernel")?;
            system.push(renamer);
        }
        Ok(Self { isolation, toolchain, landlock_abi, system, search_path, keeps_user: false, folder, _home: home })
    }

    /// As for a grader who is not root, and whose workers have that same user. Only tests ask for it.
    pub fn with_the_graders_own_user(self) -> Self {
        Self { keeps_user: true, ..self }
    }

    /// The version of Landlock that is in use, or 0.
    pub fn landlock_abi(&self) -> u8 {
        self.landlock_abi
    }

    /// For libraries that every compilation may read.
    pub fn libraries(&self) -> PathBuf {
        self.folder.path().join("libraries")
    }

    /// Once the libraries are in place.
    pub fn open_libraries(&self) -> io::Result<()> {
        kernel::open_to_others(&self.libraries())
    }

    pub fn cell(&self) -> io::Result<Cell> {
        Cell::new(self)
    }
}
