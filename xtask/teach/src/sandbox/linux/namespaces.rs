//! Gives a worker processes and a loopback of its own. All here but the probe runs between fork and exec.
//!
//! Processes cannot leave a PID namespace or signal out of it, and they all end when its first one does. A network
//! namespace has no device but its own loopback.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Result, ensure};
use casebook_engine::build_dir::Permissions;
use libc::{CLONE_NEWNET, CLONE_NEWPID, CLONE_NEWUSER, c_int};

use super::checked;
use crate::sandbox::policy::Isolation;

/// The namespaces that one worker gets.
#[derive(Clone, Copy)]
pub(super) struct Namespaces(c_int);

/// Refuses unless this kernel gives a worker the namespaces that `permissions` need.
pub(crate) fn require_containment(isolation: Isolation, permissions: Permissions) -> Result<()> {
    let namespaces = Namespaces::needed(isolation, permissions);
    let mut probe = Command::new("/bin/sh");
    probe.args(["-c", ":"]);
    // SAFETY: the closure makes only calls that are safe between fork and exec.
    unsafe { probe.pre_exec(move || namespaces.enter().or_else(|_| namespaces.enter_as_any_user())) };
    let needs = if permissions.loopback { "a loopback" } else { "processes" };
    ensure!(
        probe.status().is_ok(),
        "the exercise's `allow` needs {needs} of its own for each case, and this machine gives no namespaces, as many \
         containers do not; grade it where `unshare --user --net --pid --fork true` works"
    );
    Ok(())
}

impl Namespaces {
    /// In a container, a worker's user has no other process, and its group holds all that it starts.
    pub(super) fn needed(isolation: Isolation, permissions: Permissions) -> Self {
        let for_processes = if permissions.processes && isolation != Isolation::OtherUser { CLONE_NEWPID } else { 0 };
        Self(for_processes | if permissions.loopback { CLONE_NEWNET } else { 0 })
    }

    pub(super) fn has_own_processes(self) -> bool {
        self.0 & CLONE_NEWPID != 0
    }

    /// This takes root's rights, unless there is nothing to enter.
    pub(super) fn enter(self) -> io::Result<()> {
        if self.0 == 0 { Ok(()) } else { self.unshare(0) }
    }

    /// The rights that a user namespace gives are gone once the worker's program starts.
    pub(super) fn enter_as_any_user(self) -> io::Result<()> {
        self.unshare(CLONE_NEWUSER)
    }

    fn unshare(self, more: c_int) -> io::Result<()> {
        // SAFETY: it takes a number alone.
        checked(unsafe { libc::unshare(self.0 | more) })?;
        if self.0 & CLONE_NEWNET == 0 { Ok(()) } else { start_the_loopback() }
    }
}

fn start_the_loopback() -> io::Result<()> {
    // SAFETY: the request is plain data, and outlives the call.
    unsafe {
        let socket = libc::socket(libc::AF_INET, libc::SOCK_DGRAM | libc::SOCK_CLOEXEC, 0);
        checked(socket)?;
        let mut request: libc::ifreq = std::mem::zeroed();
        request.ifr_name[0] = b'l' as _;
        request.ifr_name[1] = b'o' as _;
        request.ifr_ifru.ifru_flags = libc::IFF_UP as _;
        checked(libc::ioctl(socket, libc::SIOCSIFFLAGS as _, &raw const request))
    }
}

/// Returns in a new process, which is the second of the PID namespace. The caller stays outside, and ends as it does.
///
/// The worker is not the first, because the kernel keeps signals from that one, and so `abort` would not abort it.
pub(super) fn fork_into_own_processes() -> io::Result<()> {
    // SAFETY: the caller has one thread, and these are plain system calls.
    unsafe {
        // The two processes that stay have a copy of the grader's memory.
        checked(libc::prctl(libc::PR_SET_DUMPABLE, 0))?;
        for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
            libc::signal(signal, libc::SIG_DFL);
        }
        let first = fork()?;
        if first == 0 {
            hold_the_namespace();
        }
        let worker = fork()?;
        if worker == 0 {
            return Ok(());
        }
        end_as(worker, first)
    }
}

/// The library's own `fork` takes locks, which another thread of the grader may have held.
fn fork() -> io::Result<libc::pid_t> {
    // SAFETY: with these arguments it is a plain fork.
    let child = unsafe { libc::syscall(libc::SYS_clone, libc::SIGCHLD, 0, 0, 0, 0) };
    checked(child).map(|()| child as libc::pid_t)
}

/// Closes the descriptors from `first` up. The runner waits for some of them to close.
fn close_from(first: c_int) {
    // SAFETY: the caller uses none of them again.
    unsafe {
        if libc::syscall(libc::SYS_close_range, first, u32::MAX, 0) < 0 {
            for descriptor in first..1 << 16 {
                libc::close(descriptor);
            }
        }
    }
}

fn hold_the_namespace() -> ! {
    close_from(0);
    // SAFETY: they take numbers alone.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        // Orphans come to this process, and the kernel then clears them away.
        libc::signal(libc::SIGCHLD, libc::SIG_IGN);
        loop {
            libc::pause();
        }
    }
}

/// The channel stays open until this process has ended, so the runner sees the worker's own status.
fn end_as(worker: libc::pid_t, first: libc::pid_t) -> ! {
    close_from(3);
    let mut status = 0;
    // SAFETY: `status` outlives the calls, and the others take numbers alone.
    unsafe {
        while libc::waitpid(worker, &mut status, 0) < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        libc::kill(first, libc::SIGKILL);
        libc::waitpid(first, std::ptr::null_mut(), 0);
        if libc::WIFSIGNALED(status) {
            libc::signal(libc::WTERMSIG(status), libc::SIG_DFL);
            libc::kill(libc::getpid(), libc::WTERMSIG(status));
        }
        libc::_exit(libc::WEXITSTATUS(status))
    }
}
