//! Landlock for files, seccomp for all else that a process could reach, and resource limits.

mod caller;
mod file_rules;
mod listener;
mod namespaces;
mod signals;
mod supervisor;
mod syscalls;

use std::ffi::CString;
use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use casebook_course::files;
use libc::{RLIMIT_AS, RLIMIT_CORE, RLIMIT_CPU, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_NPROC};
use walkdir::WalkDir;

pub(crate) use self::file_rules::abi as landlock_abi;
use self::namespaces::Namespaces;
pub(crate) use self::namespaces::require_containment;
pub(crate) use self::signals::remove_on_a_signal;
use self::supervisor::Rights;
pub(crate) use self::supervisor::Supervisor;
use self::syscalls::{AttributeGuard, WorkerKind};
use super::policy::{Isolation, MOST_FILE_MIB, Policy};

const MIB: u64 = 1 << 20;
/// With the usual stacks, the default limit on memory is reached first, as it is on a student's machine.
const MOST_THREADS: u64 = 600;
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

pub(crate) fn require(isolation: Isolation, landlock_abi: u8, secrets: &[&Path]) -> Result<()> {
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

pub(crate) fn let_workers_into(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(if is_root() { 0o711 } else { 0o700 }))
}

pub(crate) fn open_to_others(path: &Path) -> io::Result<()> {
    WalkDir::new(path)
        .into_iter()
        .try_for_each(|entry| fs::set_permissions(entry?.path(), Permissions::from_mode(0o755)))
}

pub(crate) fn is_owned(file: &Metadata) -> bool {
    // SAFETY: it takes nothing and cannot fail.
    file.uid() == unsafe { libc::geteuid() }
}

/// Gives the owner back the right to empty each folder.
pub(crate) fn reopen(folder: &Path) {
    let mut pending = vec![folder.to_owned()];
    while let Some(folder) = pending.pop() {
        let _ = fs::set_permissions(&folder, Permissions::from_mode(0o700));
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        pending.extend(entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir())).map(|it| it.path()));
    }
}

/// Counts the bytes that can still be written on a folder's disk.
pub(crate) fn room_in(folder: &Path) -> Option<u64> {
    let path = CString::new(folder.as_os_str().as_encoded_bytes()).ok()?;
    // SAFETY: the struct is plain data, and the path outlives the call.
    let disk = unsafe {
        let mut disk: libc::statvfs = std::mem::zeroed();
        checked(libc::statvfs(path.as_ptr(), &mut disk)).ok()?;
        disk
    };
    // A disk with no limit gives 0 as its size, or as its number of files.
    let is_out_of_files = disk.f_files > 0 && disk.f_favail == 0;
    (disk.f_blocks > 0).then_some(if is_out_of_files { 0 } else { disk.f_bavail as u64 * disk.f_frsize as u64 })
}

/// The cell's folder stays root's, so that its user can neither list it nor put a link in the place of what is in it.
fn lend_to(user: u32, policy: &Policy, cell: &Path) -> io::Result<()> {
    lchown(cell, None, Some(user))?;
    fs::set_permissions(cell, Permissions::from_mode(0o710))?;
    let owned = std::iter::once(policy.writable).chain(policy.readable.iter().copied());
    for path in owned.filter(|path| path.starts_with(cell)) {
        WalkDir::new(path).into_iter().try_for_each(|entry| lchown(entry?.path(), Some(user), Some(user)))?;
        for parent in path.ancestors().skip(1).take_while(|parent| *parent != cell) {
            lchown(parent, Some(user), Some(user))?;
        }
    }
    Ok(())
}

/// Says whether another user could get to `program`, once the `cell` is lent to them.
fn is_open_to_others(program: &Path, cell: &Path) -> bool {
    let can_be_entered = |folder: &Path| fs::metadata(folder).is_ok_and(|it| it.mode() & 0o001 != 0);
    program.starts_with(cell) || program.ancestors().skip(1).all(can_be_entered)
}

pub(crate) fn confine(command: &mut Command, policy: &Policy, cell: &Path) -> io::Result<Option<Supervisor>> {
    let ruleset = match policy.landlock_abi {
        0 => None,
        abi => file_rules::ruleset(abi, &policy.readable, policy.writable).map_err(io::Error::other)?,
    };
    if ruleset.is_none() && policy.isolation == Isolation::Landlock {
        return Err(io::Error::other("Landlock is gone"));
    }
    let is_worker = policy.worker_memory.is_some();
    // The compiler runs none of a submission's code, and root's toolchain is often closed to others.
    // An interpreter in root's home is closed to others too. Its workers are then confined as any other grader's are.
    let can_change = || is_worker && is_open_to_others(Path::new(command.get_program()), cell);
    let changes_user = is_root() && !policy.keeps_user && (policy.isolation == Isolation::OtherUser || can_change());
    let user = changes_user.then_some(FIRST_USER + policy.cell % USERS);
    match user {
        Some(user) => lend_to(user, policy, cell)?,
        None => fs::set_permissions(cell, Permissions::from_mode(0o700))?,
    }
    let limits = match policy.worker_memory {
        Some(bytes) => [(RLIMIT_DATA, bytes), (RLIMIT_AS, bytes + 256 * MIB)],
        None => [(RLIMIT_DATA, 2048 * MIB), (RLIMIT_CPU, 60)],
    };
    let common_limits = [(RLIMIT_FSIZE, MOST_FILE_MIB * MIB), (RLIMIT_NOFILE, 1024), (RLIMIT_CORE, 0)];
    let shared_thread_limit = if is_worker && user.is_none() { threads_running()? + 2 * MOST_THREADS } else { 0 };
    let guard = match user {
        _ if listener::is_available() => AttributeGuard::Supervisor,
        Some(_) => AttributeGuard::Ownership,
        None => AttributeGuard::Nobody,
    };
    let permissions = policy.permissions;
    let namespaces = Namespaces::needed(policy.isolation, permissions);
    let kind = WorkerKind { guard, permissions, may_leave_its_group: namespaces.has_own_processes() };
    let mut filter = if is_worker { syscalls::for_worker(kind) } else { syscalls::for_compiler() }?;
    let supervised = (is_worker && guard == AttributeGuard::Supervisor).then(|| {
        let readable = policy.readable.iter().map(|path| path.to_path_buf()).collect();
        Supervisor::start(Rights {
            readable,
            writable: policy.writable.to_owned(),
            user,
            permissions,
            forks: policy.forks,
        })
    });
    let (supervisor, to_supervisor) = supervised.transpose()?.unzip();
    let in_child = move || {
        // SAFETY: these are plain system calls on valid arguments, and nothing here allocates.
        unsafe {
            // An old kernel lacks this, and the grader's own descriptors close on exec anyway.
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
            let has_entered = namespaces.enter().is_ok();
            if let Some(user) = user {
                checked(libc::setgroups(0, std::ptr::null()))?;
                checked(libc::setgid(user))?;
                checked(libc::setuid(user))?;
            }
            if !has_entered {
                namespaces.enter_as_any_user()?;
            }
            // Threads are counted by user and namespace. Two graders on one machine hand out the same users.
            let has_own_count =
                !has_entered || (is_worker && libc::unshare(libc::CLONE_NEWUSER) == 0) || user.is_some();
            let threads =
                is_worker.then_some((RLIMIT_NPROC, if has_own_count { MOST_THREADS } else { shared_thread_limit }));
            for (resource, most) in limits.into_iter().chain(threads).chain(common_limits) {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                checked(libc::getrlimit(resource, &mut limit))?;
                let most = limit.rlim_max.min(most as libc::rlim_t);
                checked(libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }))?;
            }
            checked(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL))?;
            if namespaces.has_own_processes() {
                namespaces::fork_into_own_processes()?;
            }
            checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
            if let Some(ruleset) = &ruleset {
                checked(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0))?;
            }
        }
        let descriptor = syscalls::apply(&mut filter, to_supervisor.is_some())?;
        to_supervisor.as_ref().map_or(Ok(()), |stream| listener::hand_over(descriptor, stream))
    };
    // SAFETY: the closure makes only calls that are safe between fork and exec.
    unsafe { command.pre_exec(in_child) };
    Ok(supervisor)
}

/// Counts the threads of the whole machine, which are at least as many as this user's.
fn threads_running() -> io::Result<u64> {
    let load = fs::read_to_string("/proc/loadavg")?;
    let count = load.split(['/', ' ']).nth(4).and_then(|count| count.parse().ok());
    count.ok_or_else(|| io::Error::other("cannot read /proc/loadavg"))
}
