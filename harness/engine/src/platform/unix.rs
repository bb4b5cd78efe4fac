//! Starts, watches and ends workers on Linux and macOS.

use std::fs::{DirBuilder, File, Metadata};
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, SystemTime};

use super::Arrivals;
use crate::outcome::Crash;

/// How often a worker looks whether its runner is still there.
const PARENT_POLL: Duration = Duration::from_millis(50);
/// A worker reads each request at once, unless its code has taken it over.
const SEND_TIMEOUT: Duration = Duration::from_secs(30);

fn checked(result: libc::c_int) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// A worker as its runner sees it, with every process that it starts.
pub(crate) struct Process {
    child: Child,
    channel: UnixStream,
    prints: Option<PipeReader>,
    ended: bool,
}

impl Process {
    /// The longest to wait without asking `exceeds_memory`, or whether to stop.
    pub(crate) const LONGEST_WAIT: Duration = Duration::from_millis(if cfg!(target_os = "macos") { 10 } else { 50 });

    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        let (channel, far_end) = UnixStream::pair()?;
        channel.set_write_timeout(Some(SEND_TIMEOUT))?;
        let (prints, printer) = io::pipe()?;
        command.stdin(OwnedFd::from(far_end)).stdout(printer.try_clone()?).stderr(printer).process_group(0);
        Ok(Self { child: command.spawn()?, channel, prints: Some(prints), ended: false })
    }

    pub(crate) fn send(&mut self, message: &[u8], _memory_allowance: Option<u64>) -> io::Result<()> {
        self.channel.write_all(message)
    }

    pub(crate) fn wait(&mut self, timeout: Duration) -> io::Result<Arrivals> {
        let watch = |fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
        let mut watched = [watch(self.channel.as_raw_fd()), watch(self.prints.as_ref().map_or(-1, AsRawFd::as_raw_fd))];
        let millis = timeout.as_micros().div_ceil(1000) as libc::c_int;
        // SAFETY: the pointer and the count describe `watched`.
        match checked(unsafe { libc::poll(watched.as_mut_ptr(), 2, millis) }) {
            Err(error) if error.kind() != io::ErrorKind::Interrupted => Err(error),
            _ => Ok(Arrivals { replied: watched[0].revents != 0, printed: watched[1].revents != 0 }),
        }
    }

    /// Reads part of a reply. A count of zero means that the worker has ended.
    pub(crate) fn read_reply(&mut self, buffer: &mut [u8]) -> usize {
        self.channel.read(buffer).unwrap_or(0)
    }

    pub(crate) fn read_prints(&mut self, buffer: &mut [u8]) -> usize {
        let count = self.prints.as_mut().and_then(|prints| prints.read(buffer).ok()).unwrap_or(0);
        if count == 0 {
            self.prints = None;
        }
        count
    }

    /// Says how much of `elapsed` the worker may have been ready to run while other programs had the processors.
    pub(crate) fn time_kept_waiting(&self, elapsed: Duration) -> Duration {
        let mut is_ready = false;
        let mut ran = Duration::ZERO;
        let mut waited = Duration::ZERO;
        for thread in threads_from(self.child.id()) {
            let read = |name| std::fs::read_to_string(thread.join(name)).unwrap_or_default();
            let status = read("stat");
            let times = read("schedstat");
            let mut times = times.split(' ').map_while(|nanos| nanos.parse().ok()).map(Duration::from_nanos);
            let (Some(own_run), Some(own_wait)) = (times.next(), times.next()) else { continue };
            // The first thread only looks for the runner now and then.
            let is_first = thread.ends_with(self.child.id().to_string());
            is_ready |= !is_first && status.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with('R'));
            ran = ran.max(own_run);
            waited = waited.max(own_wait);
        }
        // The kernel counts a wait only once it is over, so a thread that is ready may be in a long one.
        if is_ready && !ran.is_zero() { waited.max(elapsed.saturating_sub(ran)) } else { waited }
    }

    /// macOS does not enforce the limit that a worker sets itself.
    #[cfg(target_os = "macos")]
    pub(crate) fn exceeds_memory(&self, allowance: u64) -> bool {
        // SAFETY: the struct is plain data, and is the one that this flavour fills in.
        unsafe {
            let mut usage: libc::rusage_info_v2 = std::mem::zeroed();
            libc::proc_pid_rusage(self.child.id() as i32, libc::RUSAGE_INFO_V2, (&raw mut usage).cast()) == 0
                && usage.ri_phys_footprint > allowance
        }
    }

    #[cfg(not(target_os = "macos"))]
    pub(crate) fn exceeds_memory(&self, _allowance: u64) -> bool {
        false
    }

    /// Ends the worker and all that it started, and says how it ended.
    pub(crate) fn end(&mut self) -> Crash {
        if !self.ended {
            self.ended = true;
            // SAFETY: the child has not been waited for, so its id still names its own group.
            unsafe { libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL) };
            let _ = self.child.kill();
        }
        match self.child.wait().map(|status| (status.code(), status.signal())) {
            Ok((Some(code), _)) => Crash::Exited(code),
            Ok((_, Some(libc::SIGABRT))) => Crash::Aborted,
            Ok((_, Some(libc::SIGSEGV | libc::SIGBUS))) => Crash::Killed("an invalid memory access".to_owned()),
            Ok((_, Some(libc::SIGXFSZ))) => Crash::FileTooLarge,
            Ok((_, Some(libc::SIGKILL))) => Crash::Terminated,
            Ok((_, signal)) => Crash::Killed(format!("signal {}", signal.unwrap_or_default())),
            Err(error) => Crash::Killed(format!("something unknown ({error})")),
        }
    }
}

/// Lists the folders in `/proc` of the threads of a process, and of all that it started.
fn threads_from(process: u32) -> Vec<PathBuf> {
    let mut threads = Vec::new();
    let mut waiting = vec![process.to_string()];
    while let Some(process) = waiting.pop() {
        for thread in std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let children = std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            waiting.extend(children.split_whitespace().map(str::to_owned));
            threads.push(thread.path());
        }
    }
    threads
}

/// A worker's runner.
pub struct Parent(u32);

impl Parent {
    pub fn current() -> Self {
        Self(std::os::unix::process::parent_id())
    }

    pub fn wait_until_gone(self) {
        while std::os::unix::process::parent_id() == self.0 {
            std::thread::sleep(PARENT_POLL);
        }
    }
}

/// Gives a worker its two ends of the channel. Its stdin is empty afterwards.
pub fn take_channel() -> io::Result<(File, File)> {
    #[cfg(target_os = "macos")]
    super::inherited::close_all()?;
    let channel = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (empty, _) = io::pipe()?;
    // SAFETY: both descriptors are open, and the limit is a valid struct.
    unsafe {
        checked(libc::dup2(empty.as_raw_fd(), libc::STDIN_FILENO))?;
        checked(libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }))?;
    }
    Ok((channel.try_clone()?, channel))
}

/// Makes these files the calling worker's stdin, stdout and stderr.
pub fn replace_streams(files: [File; 3]) -> io::Result<()> {
    for (stream, file) in (0..).zip(files) {
        // SAFETY: each descriptor is open, and the standard library knows the streams only by their numbers.
        checked(unsafe { libc::dup2(file.as_raw_fd(), stream) })?;
    }
    Ok(())
}

/// Sets what the program sees as its own name.
pub(crate) fn name_program(command: &mut Command, name: &str) {
    command.arg0(name);
}

/// Makes a folder that only this user can enter, since all users share the temporary folder.
pub fn make_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}

pub fn limit_own_memory(allowance: Option<u64>) -> io::Result<()> {
    if cfg!(target_os = "macos") {
        return Ok(());
    }
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is a valid struct for both calls.
    unsafe {
        checked(libc::getrlimit(libc::RLIMIT_DATA, &mut limit))?;
        limit.rlim_cur = allowance.map_or(limit.rlim_max, |bytes| limit.rlim_max.min(bytes as libc::rlim_t));
        checked(libc::setrlimit(libc::RLIMIT_DATA, &limit))
    }
}

/// Ends the calling worker, and all that it started.
pub fn end_worker() -> ! {
    // SAFETY: this names only a group that this process leads; there is none if it was started by hand.
    unsafe { libc::killpg(libc::getpid(), libc::SIGKILL) };
    std::process::exit(1)
}

/// Says when the file last changed, whatever its modification time has been set to.
pub fn changed_at(metadata: &Metadata) -> Option<SystemTime> {
    let since_epoch = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    Some(SystemTime::UNIX_EPOCH + since_epoch)
}

/// Resolves the links in `path`, if it exists.
pub fn real_path(path: PathBuf) -> PathBuf {
    path.canonicalize().unwrap_or(path)
}

/// Quotes `word` as the user's shell must be given it.
pub(crate) fn quote_for_shell(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}
