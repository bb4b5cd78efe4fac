//! Where submissions are compiled and run.
//!
//! The sandbox is Landlock, seccomp and resource limits, which need no privilege and no other program. In a container
//! without Landlock, the autograder keeps the last two and relies on another user's lack of permissions.

mod build_dir;
pub(crate) mod builder;
mod cell;
#[cfg(not(target_os = "linux"))]
mod elsewhere;
mod kernel;
#[cfg(target_os = "linux")]
mod linux;
mod policy;
mod run_folder;
pub mod settings;
mod worker_folder;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, io};

use anyhow::{Context, Result, ensure};
use casebook_course::files;
use casebook_course::language::Toolchain;
use casebook_engine::build_dir::Permissions;
use tempfile::TempDir;

pub use self::cell::Cell;
use self::cell::CellSettings;
pub use self::policy::Isolation;
pub(crate) use self::policy::permission_lacking;
use self::run_folder::RunFolder;
use crate::languages::Teaching;

/// A linker and a worker need these of the system. The rest of `/usr` is closed, since courses are kept there too.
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
    // Libraries read these to tell which system they are on.
    "/etc/os-release",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/sys/kernel/osrelease",
    "/proc/sys/kernel/ostype",
];

/// Other programs look users up in these, and a socket's address may be `localhost`.
const NAME_SERVICES: &[&str] = &[
    "/etc/gai.conf",
    "/etc/group",
    "/etc/host.conf",
    "/etc/hosts",
    "/etc/nsswitch.conf",
    "/etc/passwd",
    "/etc/resolv.conf",
];

/// This is the last version of Landlock whose rights have been weighed here.
const NEWEST_LANDLOCK: u8 = 5;

pub struct Sandbox {
    pub isolation: Isolation,
    settings: CellSettings,
    /// Holds the cells, and is removed with the sandbox.
    _folder: TempDir,
    _run_folder: Arc<RunFolder>,
}

impl Sandbox {
    /// Lets builds use the `toolchains`. Refuses if a submission could read any of `secrets`.
    pub fn new(
        isolation: Isolation,
        toolchains: &[(&dyn Teaching, Toolchain)],
        also_readable: &[PathBuf],
        secrets: &[&Path],
    ) -> Result<Self> {
        Self::with_landlock_up_to(NEWEST_LANDLOCK, isolation, toolchains, also_readable, secrets)
    }

    /// Acts as on a kernel whose Landlock is no newer than `abi`. Only tests ask for an older one.
    pub fn with_landlock_up_to(
        abi: u8,
        isolation: Isolation,
        toolchains: &[(&dyn Teaching, Toolchain)],
        also_readable: &[PathBuf],
        secrets: &[&Path],
    ) -> Result<Self> {
        let landlock_abi = if isolation == Isolation::None { 0 } else { kernel::landlock_abi().min(abi) };
        // The supervisor compares a file's real path with these.
        let system = SYSTEM.iter().map(Path::new).chain(also_readable.iter().map(PathBuf::as_path));
        let mut system: Vec<_> = system.map(files::resolved).collect();
        let tools: Vec<_> = toolchains.iter().flat_map(|(_, toolchain)| toolchain.places.clone()).collect();
        if isolation != Isolation::None {
            kernel::require(isolation, landlock_abi, secrets)?;
            require_out_of_reach(secrets, &[&system[..], &tools].concat())?;
        }
        let run_folder = RunFolder::shared().context("cannot make a temporary folder")?;
        let folder =
            TempDir::with_prefix_in("sandbox-", run_folder.path()).context("cannot make a temporary folder")?;
        kernel::let_workers_into(folder.path())?;
        let is_open = |folder: &PathBuf| system.iter().any(|open| files::resolved(folder).starts_with(open));
        let search_path = env::join_paths(env::split_paths(&env::var_os("PATH").unwrap_or_default()).filter(is_open))?;
        let shims = match landlock_abi {
            1 => build_shims(toolchains, folder.path()).context("cannot prepare the sandbox for this kernel")?,
            _ => Vec::new(),
        };
        system.extend(shims.iter().map(|name| folder.path().join(name)));
        let settings = CellSettings {
            isolation,
            landlock_abi,
            keeps_user: false,
            permissions: Permissions::default(),
            system,
            tools,
            search_path,
            shims,
            folder: folder.path().to_owned(),
        };
        Ok(Self { isolation, settings, _folder: folder, _run_folder: run_folder })
    }

    /// Acts as for a grader who is not root, and whose workers have that same user. Only tests ask for it.
    pub fn with_the_graders_own_user(mut self) -> Self {
        self.settings.keeps_user = true;
        self
    }

    /// Gives the version of Landlock that is in use, or 0.
    pub fn landlock_abi(&self) -> u8 {
        self.settings.landlock_abi
    }

    /// Gives the folder for libraries that every compilation may read.
    pub fn libraries(&self) -> PathBuf {
        self.settings.libraries()
    }

    /// Lets the cells' users read the libraries that are in place by now.
    pub fn open_libraries(&self) -> io::Result<()> {
        kernel::open_to_others(&self.libraries())
    }

    pub fn cell(&self) -> io::Result<Cell> {
        Cell::new(&self.settings)
    }

    pub fn cell_with(&self, permissions: Permissions) -> Result<Cell> {
        Ok(Cell::new(&self.settings_with(permissions)?)?)
    }

    /// Refuses where the kernel cannot keep what the `permissions` allow within one case.
    fn settings_with(&self, permissions: Permissions) -> Result<CellSettings> {
        let mut settings = CellSettings { permissions, ..self.settings.clone() };
        if permissions.are_any() && self.isolation != Isolation::None {
            kernel::require_containment(self.isolation, permissions)?;
            settings.system.extend(NAME_SERVICES.iter().map(|path| files::resolved(Path::new(path))));
        }
        Ok(settings)
    }
}

fn require_out_of_reach(secrets: &[&Path], readable: &[PathBuf]) -> Result<()> {
    for secret in secrets.iter().map(|secret| files::resolved(secret)) {
        for open in readable.iter().map(|folder| files::resolved(folder)) {
            ensure!(
                !secret.starts_with(&open),
                "submissions may read {}, and {} is in it; move it",
                open.display(),
                secret.display()
            );
        }
    }
    Ok(())
}

/// Has each language build what its toolchain needs under Landlock's first ABI, and gives the files' names.
fn build_shims(toolchains: &[(&dyn Teaching, Toolchain)], folder: &Path) -> Result<Vec<&'static str>> {
    let mut names = Vec::new();
    for (language, toolchain) in toolchains {
        if let Some(name) = language.build_rename_shim(toolchain, folder)? {
            kernel::open_to_others(&folder.join(name))?;
            names.push(name);
        }
    }
    Ok(names)
}
