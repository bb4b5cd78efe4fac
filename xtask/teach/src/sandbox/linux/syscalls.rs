//! Which system calls get through. Any other is put to the [supervisor](super::supervisor), or else fails as if the
//! kernel did not have it.

use std::collections::BTreeMap;
use std::io;
use std::sync::{LazyLock, Mutex, PoisonError};

use casebook_engine::build_dir::Permissions;
use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// Stands in a filter for the process's own id, which is not known until after the fork.
const OWN_ID: u32 = 0x7ca5_eb00;

/// Seccompiler cannot ask for a supervisor, so a filter is compiled with this action, and that is then replaced.
const ASK: SeccompAction = SeccompAction::Trace(0);

/// These serve memory, threads, time, events, and the files that Landlock allows. None reaches another process.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mprotect, SYS_mremap, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min, SYS_getcpu,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_restart_syscall, SYS_getitimer, SYS_setitimer,
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_getrandom,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getgroups,
    SYS_getresuid, SYS_getresgid, SYS_uname, SYS_sysinfo, SYS_getrusage, SYS_times, SYS_umask,
    SYS_wait4, SYS_waitid,
    SYS_close, SYS_close_range, SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_preadv2,
    SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_pwritev2, SYS_lseek, SYS_copy_file_range, SYS_splice,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir,
    SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock,
    SYS_pipe2, SYS_dup, SYS_dup3, SYS_ppoll, SYS_pselect6, SYS_eventfd2,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    // Unless the loopback is allowed, the only sockets are pairs, which can be joined to nothing else.
    SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown,
    SYS_getsockopt, SYS_setsockopt, SYS_getsockname, SYS_getpeername,
    SYS_execve, SYS_exit, SYS_exit_group,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: &[c_long] = &[
    SYS_arch_prctl, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_poll, SYS_dup2, SYS_time,
    SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_getrlimit, SYS_setrlimit,
    SYS_sendfile, SYS_fadvise64, SYS_pipe, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_alarm, SYS_pause,
];
/// These are `renameat`, `sendfile` and `fadvise64`, for which the `libc` crate has no names here.
#[cfg(target_arch = "aarch64")]
const OLDER_FORMS: &[c_long] = &[38, 71, 223];
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const OLDER_FORMS: &[c_long] = &[];

/// With these, a worker starts processes and signals them. It can reach no others: see [`super::namespaces`].
#[rustfmt::skip]
const FOR_PROCESSES: &[c_long] = &[
    SYS_kill, SYS_tgkill, SYS_getpgid, SYS_getsid, SYS_pidfd_open, SYS_pidfd_send_signal,
    #[cfg(target_arch = "x86_64")] SYS_fork,
    #[cfg(target_arch = "x86_64")] SYS_vfork,
    #[cfg(target_arch = "x86_64")] SYS_getpgrp,
];

const NEW_NAMESPACES: c_int = CLONE_NEWCGROUP
    | CLONE_NEWIPC
    | CLONE_NEWNET
    | CLONE_NEWNS
    | CLONE_NEWPID
    | CLONE_NEWUSER
    | CLONE_NEWUTS
    | CLONE_PARENT;

/// These calls open a path. Each comes with the position of its flags.
const OPENS: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

const MAKES_A_FOLDER: &[c_long] = &[
    SYS_mkdirat,
    #[cfg(target_arch = "x86_64")]
    SYS_mkdir,
];

/// These calls change a file's mode or times, which Landlock does not govern.
const CHANGES_ATTRIBUTES: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// Who keeps a worker from changing the modes and times of others' files.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AttributeGuard {
    /// The supervisor does, and it also sees each path that is opened.
    Supervisor,
    /// The worker runs as a user who owns no other file.
    Ownership,
    /// Nobody does, so the worker may change none at all.
    Nobody,
}

/// The calls after the first three could truncate a file by a way that `OPENS` does not show.
const NOT_FOR_THE_COMPILER: &[c_long] =
    &[SYS_socket, SYS_io_uring_setup, SYS_ptrace, SYS_truncate, SYS_openat2, SYS_open_by_handle_at];

const MODE: c_int = O_WRONLY | O_RDWR;

type Compiled = LazyLock<Result<BpfProgram, BackendError>>;

fn when(argument: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?])
}

/// Before its third ABI, Landlock does not govern truncation. It does govern an open for writing, so only such an open
/// may truncate. Linux would also let one for reading do it, and one with both mode bits, which is for neither.
pub(crate) fn is_safe_open(flags: c_int) -> bool {
    ![O_RDONLY | O_TRUNC, MODE | O_TRUNC].contains(&(flags & (MODE | O_TRUNC)))
}

/// Gives rules for the opens that are safe, or for all the others.
fn opens(are_safe: bool) -> Result<Vec<(c_long, Vec<SeccompRule>)>, BackendError> {
    let kinds = [O_RDONLY, O_WRONLY, O_RDWR, MODE].into_iter().flat_map(|mode| [mode, mode | O_TRUNC]);
    let kinds = kinds.filter(|flags| are_safe == is_safe_open(*flags));
    let rule = |place, flags| when(place, SeccompCmpOp::MaskedEq((MODE | O_TRUNC) as u64), flags as u64);
    let rules = |place| kinds.clone().map(|flags| rule(place, flags)).collect::<Result<_, _>>();
    OPENS.iter().map(|&(call, place)| Ok((call, rules(place)?))).collect()
}

/// All that a worker's filter depends on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct WorkerKind {
    pub guard: AttributeGuard,
    pub permissions: Permissions,
    /// Its processes are held together by a namespace, and not only by their group.
    pub may_leave_its_group: bool,
}

pub(crate) fn for_worker(kind: WorkerKind) -> io::Result<BpfProgram> {
    static COMPILED: Mutex<Vec<(WorkerKind, BpfProgram)>> = Mutex::new(Vec::new());
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, filter)) = compiled.iter().find(|(other, _)| *other == kind) {
        return Ok(filter.clone());
    }
    let filter = compile_for_worker(kind).map_err(|error| unusable(&error))?;
    compiled.push((kind, filter.clone()));
    Ok(filter)
}

/// Gives the rules for what an exercise allows. Each replaces any other rule for its call.
fn permitted(kind: WorkerKind) -> Result<Vec<(c_long, Vec<SeccompRule>)>, BackendError> {
    let mut rules = Vec::new();
    let mut calls = Vec::new();
    if kind.permissions.processes {
        calls.extend(FOR_PROCESSES);
        rules.push((SYS_clone, vec![when(0, SeccompCmpOp::MaskedEq(NEW_NAMESPACES as u64), 0)?]));
        // The standard library hears of a failed start through a pair of this second sort.
        let pairs = [SOCK_STREAM, SOCK_SEQPACKET].map(|sort| when(1, SeccompCmpOp::MaskedEq(0xf), sort as u64));
        rules.push((SYS_socketpair, pairs.into_iter().collect::<Result<_, _>>()?));
    }
    if kind.may_leave_its_group {
        calls.extend([SYS_setsid, SYS_setpgid]);
    }
    if kind.permissions.loopback {
        calls.extend([SYS_bind, SYS_listen, SYS_accept, SYS_accept4, SYS_connect, SYS_sendmmsg, SYS_recvmmsg]);
        // A Unix socket has a path, which leads out of a network namespace.
        let families = [AF_INET, AF_INET6].map(|family| when(0, SeccompCmpOp::Eq, family as u64));
        rules.push((SYS_socket, families.into_iter().collect::<Result<_, _>>()?));
    }
    rules.extend(calls.into_iter().map(|call| (call, Vec::new())));
    Ok(rules)
}

fn compile_for_worker(kind: WorkerKind) -> Result<BpfProgram, BackendError> {
    let guard = kind.guard;
    let always = |call: &c_long| (*call, Vec::new());
    let one_of = |argument, values: &[c_int]| -> Result<Vec<_>, _> {
        values.iter().map(|value| when(argument, SeccompCmpOp::Eq, *value as u64)).collect()
    };
    let on_descriptors = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETPIPE_SZ];
    let locks = [F_GETLK, F_SETLK, F_SETLKW, F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW];
    let controls = [TCGETS, TCGETS2, TIOCGWINSZ, FIONBIO, FIONREAD, FIOCLEX, FIONCLEX].map(|it| it as c_int);
    let mut rules: BTreeMap<_, _> = HARMLESS.iter().chain(OLDER_FORMS).map(always).collect();
    rules.extend([
        (SYS_clone, vec![when(0, SeccompCmpOp::MaskedEq(CLONE_THREAD as u64), CLONE_THREAD as u64)?]),
        (SYS_kill, one_of(0, &[OWN_ID as c_int])?),
        (SYS_tgkill, one_of(0, &[OWN_ID as c_int])?),
        (SYS_prlimit64, one_of(0, &[0])?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME])?),
        (SYS_fcntl, one_of(1, &[on_descriptors.as_slice(), &locks].concat())?),
        (SYS_ioctl, one_of(1, &controls)?),
        // With another mode it would pass the limit on a file's size.
        (SYS_fallocate, one_of(1, &[0])?),
        // A pair for datagrams could send to any socket that has a name.
        (SYS_socketpair, vec![when(1, SeccompCmpOp::MaskedEq(0xf), SOCK_STREAM as u64)?]),
    ]);
    rules.extend(permitted(kind)?);
    if guard != AttributeGuard::Supervisor {
        rules.extend(opens(true)?.into_iter().chain(MAKES_A_FOLDER.iter().map(always)));
    }
    if guard == AttributeGuard::Ownership {
        rules.extend(CHANGES_ATTRIBUTES.iter().map(always));
    }
    let otherwise = if guard == AttributeGuard::Supervisor { ASK } else { SeccompAction::Errno(ENOSYS as u32) };
    let architecture = std::env::consts::ARCH.try_into()?;
    let mut program: BpfProgram =
        SeccompFilter::new(rules, otherwise, SeccompAction::Allow, architecture)?.try_into()?;
    let asks = program.iter_mut().filter(|step| u32::from(step.code) == BPF_RET && step.k == u32::from(ASK));
    asks.for_each(|step| step.k = SECCOMP_RET_USER_NOTIF);
    Ok(program)
}

pub(crate) fn for_compiler() -> io::Result<BpfProgram> {
    static FILTER: Compiled = LazyLock::new(|| {
        let rules = NOT_FOR_THE_COMPILER.iter().map(|call| (*call, Vec::new())).chain(opens(false)?).collect();
        let architecture = std::env::consts::ARCH.try_into()?;
        SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32), architecture)?.try_into()
    });
    FILTER.as_ref().cloned().map_err(unusable)
}

fn unusable(error: &BackendError) -> io::Error {
    io::Error::other(format!("cannot filter system calls: {error}"))
}

/// Binds the calling thread, and gives the descriptor for a supervisor if it `has_supervisor`. It does not allocate.
pub(crate) fn apply(filter: &mut BpfProgram, has_supervisor: bool) -> io::Result<c_int> {
    filter.iter_mut().filter(|step| step.k == OWN_ID).for_each(|step| step.k = std::process::id());
    let program = sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr().cast() };
    let flags = if has_supervisor { SECCOMP_FILTER_FLAG_NEW_LISTENER } else { 0 };
    // SAFETY: `program` describes `filter`, whose steps have the kernel's layout.
    let result = unsafe {
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as c_int) }
}
