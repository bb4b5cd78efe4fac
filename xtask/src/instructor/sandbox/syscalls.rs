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
    SYS_close, SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_pipe2, SYS_dup, SYS_dup3, SYS_ppoll, SYS_execve, SYS_exit, SYS_exit_group,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: &[c_long] = &[
    SYS_arch_prctl, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_poll, SYS_dup2, SYS_time,
    SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_getrlimit, SYS_setrlimit,
];
/// `renameat`, by which glibc renames here. The `libc` crate has no name for it.
#[cfg(target_arch = "aarch64")]
const OLDER_FORMS: &[c_long] = &[38];
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const OLDER_FORMS: &[c_long] = &[];

/// Each call that opens a path, with the place of its flags.
const OPENS: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

/// Those after the first three could truncate a file by a way that `OPENS` does not show.
const NOT_FOR_THE_COMPILER: &[c_long] =
    &[SYS_socket, SYS_io_uring_setup, SYS_ptrace, SYS_truncate, SYS_openat2, SYS_open_by_handle_at];

type Compiled = LazyLock<Result<BpfProgram, BackendError>>;

fn when(argument: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?])
}

/// Rules for the opens that are safe, or for all the others.
///
/// Before its third ABI, Landlock does not govern truncation. It does govern an open for writing, so only such an open
/// may truncate. Linux would also let one for reading do it, and one with both mode bits, which is for neither.
fn opens(are_safe: bool) -> Result<Vec<(c_long, Vec<SeccompRule>)>, BackendError> {
    const MODE: c_int = O_WRONLY | O_RDWR;
    let kinds = [O_RDONLY, O_WRONLY, O_RDWR, MODE].into_iter().flat_map(|mode| [mode, mode | O_TRUNC]);
    let kinds = kinds.filter(|flags| are_safe != [O_RDONLY | O_TRUNC, MODE | O_TRUNC].contains(flags));
    let rule = |place, flags| when(place, SeccompCmpOp::MaskedEq((MODE | O_TRUNC) as u64), flags as u64);
    let rules = |place| kinds.clone().map(|flags| rule(place, flags)).collect::<Result<_, _>>();
    OPENS.iter().map(|&(call, place)| Ok((call, rules(place)?))).collect()
}

pub fn for_worker() -> io::Result<BpfProgram> {
    static FILTER: Compiled = LazyLock::new(|| {
        let is = |argument, value: c_int| when(argument, SeccompCmpOp::Eq, value as u64);
        let mut rules: BTreeMap<_, _> = HARMLESS.iter().chain(OLDER_FORMS).map(|call| (*call, Vec::new())).collect();
        rules.extend(opens(true)?);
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
        let rules = NOT_FOR_THE_COMPILER.iter().map(|call| (*call, Vec::new())).chain(opens(false)?).collect();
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
