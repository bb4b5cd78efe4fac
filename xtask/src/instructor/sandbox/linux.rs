//! Landlock for files, seccomp for all else that a process could reach, and resource limits.

use std::fs::{self, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use libc::{RLIMIT_AS, RLIMIT_CORE, RLIMIT_CPU, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_NPROC};
use walkdir::WalkDir;

pub use super::file_rules::{abi as landlock_abi, build_renamer};
use super::{Isolation, Policy, file_rules, syscalls};
use crate::files;

const MIB: u64 = 1 << 20;
const MOST_THREADS: u64 = 128;
/// Root's workers run as users from this range, which is set aside for short-lived ones.
const FIRST_USER: u32 = 61184;
const USERS: u32 = 4096;

fn is_root() -> bool {
    // SAFETY: it takes nothing and cannot fail.
    unsafe { libc::geteuid() == 0 }
}

fn checked(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub fn require(isolation: Isolation, landlock_abi: u8, secrets: &[&Path]) -> Result<()> {
    if isolation == Isolation::Landlock {
        ensure!(
            landlock_abi > 0,
            "this kernel has no Landlock, so there is no sandbox; `--no-sandbox` grades without one, with all your own rights"
        );
        return Ok(());
    }
    ensure!(is_root(), "only root can run a submission as another user");
    for secret in secrets.iter().map(|secret| files::resolved(secret)) {
        let is_closed =
            |folder: &Path| fs::metadata(folder).is_ok_and(|it| it.is_dir() && it.uid() == 0 && it.mode() & 0o007 == 0);
        ensure!(secret.ancestors().any(is_closed), "other users can read {}; close it with chmod", secret.display());
    }
    Ok(())
}

pub fn open_to_others(home: &Path, libraries: &Path) -> io::Result<()> {
    fs::set_permissions(home, Permissions::from_mode(if is_root() { 0o711 } else { 0o700 }))?;
    WalkDir::new(libraries)
        .into_iter()
        .try_for_each(|entry| fs::set_permissions(entry?.path(), Permissions::from_mode(0o755)))
}

pub(super) fn confine(command: &mut Command, policy: &Policy, folder: &Path) -> io::Result<()> {
    let ruleset = match policy.landlock_abi {
        0 => None,
        abi => file_rules::ruleset(abi, &policy.readable, policy.writable).map_err(io::Error::other)?,
    };
    if ruleset.is_none() && policy.isolation == Isolation::Landlock {
        return Err(io::Error::other("Landlock is gone"));
    }
    let is_worker = policy.worker_memory.is_some();
    // The compiler runs none of a submission's code, and root's toolchain is often closed to others.
    let changes_user = is_root() && (is_worker || policy.isolation == Isolation::OtherUser);
    let user = changes_user.then_some(FIRST_USER + policy.cell % USERS);
    fs::set_permissions(folder, Permissions::from_mode(0o700))?;
    if user.is_some() {
        let owned = [folder, policy.writable].into_iter().chain(policy.readable.iter().copied());
        for path in owned.filter(|path| path.starts_with(folder)) {
            let depth = if path == folder || is_worker { 0 } else { usize::MAX };
            WalkDir::new(path).max_depth(depth).into_iter().try_for_each(|entry| lchown(entry?.path(), user, user))?;
            path.parent().filter(|parent| parent.starts_with(folder)).map(|it| lchown(it, user, user)).transpose()?;
        }
    }
    let limits = match policy.worker_memory {
        Some(bytes) => {
            [(RLIMIT_DATA, bytes), (RLIMIT_AS, bytes + 256 * MIB), (RLIMIT_FSIZE, 16 * MIB), (RLIMIT_NOFILE, 64)]
        }
        None => [(RLIMIT_DATA, 2048 * MIB), (RLIMIT_CPU, 60), (RLIMIT_FSIZE, 256 * MIB), (RLIMIT_NOFILE, 1024)],
    };
    let shared_thread_limit = if is_worker && user.is_none() { threads_running()? + 4 * MOST_THREADS } else { 0 };
    let mut filter = if is_worker { syscalls::for_worker() } else { syscalls::for_compiler() }?;
    let in_child = move || {
        // SAFETY: these are plain system calls on valid arguments, and nothing here allocates.
        unsafe {
            // An old kernel lacks this, and the grader's own descriptors close on exec anyway.
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
            if let Some(user) = user {
                checked(libc::setgroups(0, std::ptr::null()))?;
                checked(libc::setgid(user))?;
                checked(libc::setuid(user))?;
            }
            // Threads are counted by user and namespace. Two graders on one machine hand out the same users.
            let has_own_count = (is_worker && libc::unshare(libc::CLONE_NEWUSER) == 0) || user.is_some();
            let threads =
                is_worker.then_some((RLIMIT_NPROC, if has_own_count { MOST_THREADS } else { shared_thread_limit }));
            for (resource, most) in limits.into_iter().chain(threads).chain([(RLIMIT_CORE, 0)]) {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                checked(libc::getrlimit(resource, &mut limit))?;
                let most = limit.rlim_max.min(most as libc::rlim_t);
                checked(libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }))?;
            }
            checked(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL))?;
            checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
            if let Some(ruleset) = &ruleset {
                checked(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0))?;
            }
        }
        syscalls::apply(&mut filter)
    };
    // SAFETY: the closure makes only calls that are safe between fork and exec.
    unsafe { command.pre_exec(in_child) };
    Ok(())
}

/// On the whole machine, which is at least this user's.
fn threads_running() -> io::Result<u64> {
    let load = fs::read_to_string("/proc/loadavg")?;
    let count = load.split(['/', ' ']).nth(4).and_then(|count| count.parse().ok());
    count.ok_or_else(|| io::Error::other("cannot read /proc/loadavg"))
}
