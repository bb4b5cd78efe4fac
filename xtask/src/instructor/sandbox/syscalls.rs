//! Which system calls get through. Any other fails as if the kernel did not have it.

use std::collections::BTreeMap;
use std::io;
use std::sync::LazyLock;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// Stands in a filter for the process's own id, which is not known until after the fork.
const OWN_ID: u32 = 0x7ca5_eb00;

/// Memory, threads, time, and the files that Landlock allows. No socket, process, signal to another, or change of a
/// file's mode, owner or times.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mprotect, SYS_mremap, SYS_madvise,
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_getrandom,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_uname,
    SYS_openat, SYS_close, SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_pipe2, SYS_dup, SYS_dup3, SYS_ppoll, SYS_execve, SYS_exit, SYS_exit_group,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: &[c_long] = &[
    SYS_arch_prctl, SYS_open, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_poll, SYS_dup2, SYS_time,
    SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_getrlimit, SYS_setrlimit,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: &[c_long] = &[];

type Compiled = LazyLock<Result<BpfProgram, BackendError>>;

pub fn for_worker() -> io::Result<BpfProgram> {
    static FILTER: Compiled = LazyLock::new(|| {
        let when = |argument, comparison, value: u64| {
            SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?])
        };
        let is = |argument, value: c_int| when(argument, SeccompCmpOp::Eq, value as u64);
        let mut rules: BTreeMap<_, _> = HARMLESS.iter().chain(OLDER_FORMS).map(|call| (*call, Vec::new())).collect();
        let on_descriptors = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
        rules.extend([
            (SYS_clone, vec![when(0, SeccompCmpOp::MaskedEq(CLONE_THREAD as u64), CLONE_THREAD as u64)?]),
            (SYS_tgkill, vec![when(0, SeccompCmpOp::Eq, OWN_ID.into())?]),
            (SYS_prlimit64, vec![is(0, 0)?]),
            (SYS_prctl, vec![is(0, PR_SET_NAME)?]),
            (SYS_fcntl, on_descriptors.into_iter().map(|command| is(1, command)).collect::<Result<_, _>>()?),
        ]);
        let architecture = std::env::consts::ARCH.try_into()?;
        SeccompFilter::new(rules, SeccompAction::Errno(ENOSYS as u32), SeccompAction::Allow, architecture)?.try_into()
    });
    copy_of(&FILTER)
}

pub fn for_compiler() -> io::Result<BpfProgram> {
    static FILTER: Compiled = LazyLock::new(|| {
        let rules = [SYS_socket, SYS_io_uring_setup, SYS_ptrace].map(|call| (call, Vec::new())).into();
        let architecture = std::env::consts::ARCH.try_into()?;
        SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32), architecture)?.try_into()
    });
    copy_of(&FILTER)
}

fn copy_of(filter: &Compiled) -> io::Result<BpfProgram> {
    filter.as_ref().cloned().map_err(|error| io::Error::other(format!("cannot filter system calls: {error}")))
}

/// In the child. It does not allocate.
pub fn apply(filter: &mut BpfProgram) -> io::Result<()> {
    filter.iter_mut().filter(|step| step.k == OWN_ID).for_each(|step| step.k = std::process::id());
    seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())
}
