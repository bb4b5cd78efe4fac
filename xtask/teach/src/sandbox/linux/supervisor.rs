//! A thread of the grader's, which answers the system calls that a worker's filter does not let straight through.
//!
//! It notes each refusal, so that the failure which follows is not taken for the student's. It also changes modes and
//! times on the worker's behalf, since only it can tell whose file a call names.

#![allow(non_upper_case_globals, reason = "these are the kernel's names for its calls")]

use std::ffi::CString;
use std::fs::{self, File, Permissions};
use std::io::{self, PipeWriter};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use casebook_engine::build_dir;
use casebook_engine::report::visible;
use libc::*;

use super::caller::{Caller, Naming};
use super::listener::{Answer, Listener};
use super::{signals, syscalls};
use crate::sandbox::policy::{OPENING_A_SOCKET, STARTING_A_PROCESS};

/// Libraries try these, and do without them.
const OPTIONAL: &[c_long] = &[SYS_clone3, SYS_openat2, SYS_io_uring_setup, SYS_pidfd_open, SYS_prctl, SYS_ioctl];
/// Runtimes look in the first three, and carry on if they cannot. The rest name the worker's own streams, or a terminal.
const OPTIONAL_FOLDERS: &[&str] =
    &["/proc", "/sys", "/usr/share/locale", "/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/tty"];

/// The grader's hold on a supervisor, which ends when this is dropped.
pub(crate) struct Supervisor {
    refusal: Arc<Mutex<Option<String>>>,
    _stop_writer: PipeWriter,
}

/// What a worker may do, as its supervisor has to know it.
pub(crate) struct Rights {
    pub readable: Vec<PathBuf>,
    pub(crate) writable: PathBuf,
    /// This is the worker's user, if that is not the grader's own.
    pub user: Option<u32>,
    pub(crate) permissions: build_dir::Permissions,
    pub(crate) forks: bool,
}

/// The answer to a call, and the words for it if it is a refusal that counts.
type Ruling = (Answer, Option<String>);

impl Supervisor {
    /// The worker has to send its listener on the stream that this gives.
    pub(crate) fn start(rights: Rights) -> io::Result<(Self, UnixStream)> {
        let (near, far) = UnixStream::pair()?;
        let (stop_reader, stop_writer) = io::pipe()?;
        let refusal = Arc::new(Mutex::new(None));
        let noted = refusal.clone();
        std::thread::Builder::new().spawn(move || {
            let Some(listener) = Listener::receive(&near) else { return };
            rights.become_the_workers_user();
            // Nothing else runs before the first process has opened its libraries.
            let mut first_process = None;
            while let Some(notice) = listener.next(&stop_reader) {
                let caller = Caller(&notice);
                let first_process = *first_process.get_or_insert(notice.pid);
                let (answer, words) = rights.on_copies(&caller, first_process).unwrap_or_else(|| rights.rule(&caller));
                if let Some(words) = words {
                    noted.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(words);
                }
                // It fails only if the worker has been killed meanwhile.
                let _ = listener.answer(notice.id, answer);
            }
        })?;
        Ok((Self { refusal, _stop_writer: stop_writer }, far))
    }

    /// Gives the first refusal so far. It stays, since code may remember that it was refused.
    pub(crate) fn refusal(&self) -> Option<String> {
        self.refusal.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Rights {
    /// Root in a container may not look into another user's process, but that user may.
    fn become_the_workers_user(&self) {
        let Some(user) = self.user else { return };
        signals::leave_to_other_threads();
        // SAFETY: they take numbers alone. Made directly, they change only this thread.
        unsafe {
            syscall(SYS_setresgid, -1, user, -1);
            syscall(SYS_setresuid, -1, user, -1);
        }
    }

    /// Rules on the calls by which a worker gives each case a process. They take numbers alone, which cannot change
    /// while the kernel waits.
    fn on_copies(&self, caller: &Caller, first_process: u32) -> Option<Ruling> {
        let number = |place| caller.argument(place) as c_int;
        let own_id = caller.0.pid as c_int;
        let is_first = caller.0.pid == first_process;
        let is_allowed = match c_long::from(caller.0.data.nr) {
            _ if !self.forks => false,
            SYS_clone => is_first && number(0) & !(CLONE_CHILD_CLEARTID | CLONE_CHILD_SETTID) == SIGCHLD,
            SYS_kill | SYS_tgkill => number(0) == own_id,
            // With processes of its own, the worker has another id for itself, and needs none of this.
            SYS_fcntl if is_first && number(1) == F_SETOWN && number(2) != -own_id => {
                return Some((failure(ENOSYS), None));
            }
            SYS_fcntl => is_first && number(1) == F_SETOWN,
            _ => false,
        };
        is_allowed.then_some((Answer::Proceed, None))
    }

    fn rule(&self, caller: &Caller) -> Ruling {
        let set_mode = |place| move |file: &Path| fs::set_permissions(file, mode_from(caller.argument(place)));
        match c_long::from(caller.0.data.nr) {
            SYS_openat => self.open(caller, Naming::FolderAndPath, caller.argument(2) as c_int),
            SYS_mkdirat => self.open(caller, Naming::FolderAndPath, O_CREAT),
            SYS_fchmod => self.change(caller, Naming::Descriptor, 0, set_mode(1)),
            SYS_fchmodat => self.change(caller, Naming::FolderAndPath, 0, set_mode(2)),
            SYS_utimensat => {
                let flags = if caller.argument(3) as c_int & AT_SYMLINK_NOFOLLOW == 0 { 0 } else { O_NOFOLLOW };
                self.change(caller, Naming::FolderAndPath, flags, |file| set_times(caller, file))
            }
            #[cfg(target_arch = "x86_64")]
            SYS_open => self.open(caller, Naming::Path, caller.argument(1) as c_int),
            #[cfg(target_arch = "x86_64")]
            SYS_mkdir => self.open(caller, Naming::Path, O_CREAT),
            #[cfg(target_arch = "x86_64")]
            SYS_chmod => self.change(caller, Naming::Path, 0, set_mode(1)),
            // To look a name up, the C library first tries a cache's socket, and asks the kernel for its addresses.
            SYS_socket
                if self.permissions.are_any() && [AF_UNIX, AF_NETLINK].contains(&(caller.argument(0) as c_int)) =>
            {
                (failure(ENOSYS), None)
            }
            call => (failure(ENOSYS), (!OPTIONAL.contains(&call)).then(|| describe(call))),
        }
    }

    /// Landlock decides. This only foresees its answer, so a worker gains nothing by changing the path meanwhile.
    fn open(&self, caller: &Caller, naming: Naming, flags: c_int) -> Ruling {
        if !syscalls::is_safe_open(flags) {
            return (failure(ENOSYS), Some("to empty a file that was not opened for writing".to_owned()));
        }
        let writes = flags & (O_WRONLY | O_RDWR | O_CREAT) != 0;
        let refused = caller.file(naming).ok().filter(|path| !is_optional(caller, path)).and_then(|path| {
            // A file that is not there was not refused, unless it was to be made.
            let made = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
            let real = path.canonicalize().ok().or_else(|| made().filter(|_| flags & O_CREAT != 0))?;
            let is_open = real.starts_with(&self.writable)
                || real == Path::new("/dev/null")
                || !writes && self.readable.iter().any(|folder| real.starts_with(folder));
            let verb = if writes { "write" } else { "read" };
            (!is_open).then(|| format!("to {verb} {}", visible::line(&real.to_string_lossy())))
        });
        (Answer::Proceed, refused)
    }

    /// The file is held open from the look to the change, so the worker cannot put another in its place.
    fn change(
        &self,
        caller: &Caller,
        naming: Naming,
        flags: c_int,
        change: impl Fn(&Path) -> io::Result<()>,
    ) -> Ruling {
        let attempt = || -> io::Result<Ruling> {
            let file = File::options().read(true).custom_flags(O_PATH | flags).open(caller.file(naming)?)?;
            let held = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
            let real = fs::read_link(&held)?;
            if !real.starts_with(&self.writable) {
                let words = format!("to change the mode or times of {}", visible::line(&real.to_string_lossy()));
                return Ok((failure(EPERM), Some(words)));
            }
            Ok((Answer::Return(change(&held)), None))
        };
        attempt().unwrap_or_else(|error| (Answer::Return(Err(error)), None))
    }
}

fn is_optional(caller: &Caller, path: &Path) -> bool {
    // The supervisor itself reaches a relative path through the caller's part of `/proc`.
    let is_relative = path.starts_with(format!("/proc/{}", caller.0.pid));
    !is_relative && OPTIONAL_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

fn failure(code: c_int) -> Answer {
    Answer::Return(Err(io::Error::from_raw_os_error(code)))
}

/// No file may come to run with its owner's rights.
fn mode_from(argument: u64) -> Permissions {
    Permissions::from_mode(argument as u32 & 0o1777)
}

fn set_times(caller: &Caller, file: &Path) -> io::Result<()> {
    let mut bytes = [0; size_of::<[timespec; 2]>()];
    let is_now = caller.argument(2) == 0;
    if !is_now && caller.read(caller.argument(2), &mut bytes)? < bytes.len() {
        return Err(io::Error::from_raw_os_error(EFAULT));
    }
    let path = CString::new(file.as_os_str().as_encoded_bytes())?;
    // SAFETY: any bytes are a valid pair of times, and the pointers outlive the call.
    let result = unsafe {
        let times: [timespec; 2] = std::mem::transmute(bytes);
        utimensat(AT_FDCWD, path.as_ptr(), if is_now { std::ptr::null() } else { times.as_ptr() }, 0)
    };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Gives the words that follow "the sandbox refused".
fn describe(call: c_long) -> String {
    let (deed, name) = match call {
        SYS_socket => (OPENING_A_SOCKET, "socket"),
        SYS_socketpair => ("to open this kind of pair of sockets", "socketpair"),
        SYS_clone => (STARTING_A_PROCESS, "clone"),
        #[cfg(target_arch = "x86_64")]
        SYS_fork | SYS_vfork => (STARTING_A_PROCESS, "fork"),
        SYS_kill | SYS_tgkill => ("to signal another process", "kill"),
        SYS_fchown | SYS_fchownat => ("to change a file's owner", "chown"),
        #[cfg(target_arch = "x86_64")]
        SYS_chown | SYS_lchown => ("to change a file's owner", "chown"),
        SYS_truncate => ("to cut a file by its path", "truncate"),
        SYS_mknodat => ("to make a special file", "mknod"),
        SYS_memfd_create => ("to make a file in memory", "memfd_create"),
        SYS_inotify_init1 => ("to watch files", "inotify_init"),
        SYS_fcntl => ("this use of a descriptor", "fcntl"),
        SYS_setsid | SYS_setpgid => ("to leave its group of processes", "setpgid"),
        _ => return format!("system call number {call} of {}", std::env::consts::ARCH),
    };
    format!("{deed} (`{name}`)")
}
