//! Starts, watches and ends workers on Windows.

use std::fs::{File, Metadata};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, IntoRawHandle, OwnedHandle, RawHandle};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant, SystemTime};

use windows_sys::Win32::Foundation::{
    CloseHandle, STATUS_ACCESS_VIOLATION, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Console::{
    GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOB_OBJECT_LIMIT_PROCESS_MEMORY,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;

use super::Arrivals;
use crate::outcome::Crash;

/// Pipes cannot be waited on together, and a sleep takes a millisecond or more, so quick replies are spun for.
const SPIN: Duration = Duration::from_millis(1);

fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Says whether a read would return at once, with data or with the pipe's end.
fn readable(pipe: RawHandle) -> bool {
    let mut available = 0;
    // SAFETY: the handle is open, and only the count is asked for.
    let peeked = unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut available, null_mut()) };
    peeked == 0 || available > 0
}

/// A worker as its runner sees it. Its job ends it, and all that it starts, when the runner ends.
pub(crate) struct Process {
    child: Child,
    job: OwnedHandle,
    requests: PipeWriter,
    replies: PipeReader,
    prints: Option<PipeReader>,
}

impl Process {
    /// The longest to wait without asking `exceeds_memory`.
    pub(crate) const LONGEST_WAIT: Duration = Duration::from_millis(50);

    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        // SAFETY: a new job's handle is ours alone.
        let job = unsafe {
            let job = CreateJobObjectW(null(), null());
            checked((!job.is_null()).into())?;
            OwnedHandle::from_raw_handle(job)
        };
        let (listener, requests) = io::pipe()?;
        let (replies, replier) = io::pipe()?;
        let (prints, printer) = io::pipe()?;
        // Replies do not go on stdout, where a test framework prints before a worker for ordinary tests can take the
        // channel.
        let child = command.stdin(listener).stdout(printer).stderr(replier).spawn()?;
        let process = Self { child, job, requests, replies, prints: Some(prints) };
        process.limit(None)?;
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(process.job.as_raw_handle(), process.child.as_raw_handle()) })?;
        Ok(process)
    }

    fn limit(&self, memory: Option<u64>) -> io::Result<()> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        if let Some(bytes) = memory {
            limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
            limits.ProcessMemoryLimit = usize::try_from(bytes).unwrap_or(usize::MAX);
        }
        let job = self.job.as_raw_handle();
        let size = size_of_val(&limits) as u32;
        // SAFETY: the pointer and the size describe `limits`, which is the struct of this class.
        checked(unsafe {
            SetInformationJobObject(job, JobObjectExtendedLimitInformation, (&raw const limits).cast(), size)
        })
    }

    pub(crate) fn send(&mut self, message: &[u8], memory_allowance: Option<u64>) -> io::Result<()> {
        self.limit(memory_allowance)?;
        self.requests.write_all(message)
    }

    pub(crate) fn wait(&mut self, timeout: Duration) -> io::Result<Arrivals> {
        let start = Instant::now();
        loop {
            let replied = readable(self.replies.as_raw_handle());
            let printed = self.prints.as_ref().is_some_and(|prints| readable(prints.as_raw_handle()));
            if replied || printed || start.elapsed() >= timeout {
                return Ok(Arrivals { replied, printed });
            }
            if start.elapsed() < SPIN { std::thread::yield_now() } else { std::thread::sleep(SPIN) }
        }
    }

    /// Reads part of a reply. A count of zero means that the worker has ended.
    pub(crate) fn read_reply(&mut self, buffer: &mut [u8]) -> usize {
        self.replies.read(buffer).unwrap_or(0)
    }

    pub(crate) fn read_prints(&mut self, buffer: &mut [u8]) -> usize {
        let count = self.prints.as_mut().and_then(|prints| prints.read(buffer).ok()).unwrap_or(0);
        if count == 0 {
            self.prints = None;
        }
        count
    }

    /// Windows does not say how long a process waited for a processor.
    pub(crate) fn time_kept_waiting(&self, _elapsed: Duration) -> Duration {
        Duration::ZERO
    }

    /// The job refuses the allocation itself.
    pub(crate) fn exceeds_memory(&self, _allowance: u64) -> bool {
        false
    }

    /// Ends the worker and all that it started, and says how it ended.
    pub(crate) fn end(&mut self) -> Crash {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        match self.child.wait().map(|status| status.code().unwrap_or_default()) {
            Ok(STATUS_STACK_OVERFLOW) => Crash::StackOverflow,
            Ok(STATUS_STACK_BUFFER_OVERRUN) => Crash::Aborted,
            Ok(STATUS_ACCESS_VIOLATION) => Crash::Killed("an invalid memory access".to_owned()),
            Ok(code) => Crash::Exited(code),
            Err(error) => Crash::Killed(format!("something unknown ({error})")),
        }
    }
}

/// A worker's runner.
pub struct Parent;

impl Parent {
    pub fn current() -> Self {
        Self
    }

    /// The job ends the worker with its runner, so there is nothing to watch.
    pub fn wait_until_gone(self) {
        loop {
            std::thread::park();
        }
    }
}

/// Gives a worker its two ends of the channel. Its stdin is empty afterwards, and its stderr joins stdout.
pub fn take_channel() -> io::Result<(File, File)> {
    let requests = io::stdin().as_handle().try_clone_to_owned()?;
    let replies = io::stderr().as_handle().try_clone_to_owned()?;
    let (empty, _) = io::pipe()?;
    // SAFETY: the standard library looks these handles up at each use, and the originals, which a child
    // process would inherit, are closed only once they are replaced.
    unsafe {
        let originals = [GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)];
        checked(SetStdHandle(STD_INPUT_HANDLE, empty.into_raw_handle()))?;
        checked(SetStdHandle(STD_ERROR_HANDLE, GetStdHandle(STD_OUTPUT_HANDLE)))?;
        originals.into_iter().try_for_each(|original| checked(CloseHandle(original)))?;
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    }
    Ok((requests.into(), replies.into()))
}

/// Makes these files the calling worker's stdin, stdout and stderr.
pub fn replace_streams(files: [File; 3]) -> io::Result<()> {
    let streams = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].into_iter().zip(files);
    // SAFETY: each handle is open, and stays so.
    streams.into_iter().try_for_each(|(stream, file)| checked(unsafe { SetStdHandle(stream, file.into_raw_handle()) }))
}

/// Does nothing, since the standard library cannot set a program's own name on Windows.
pub(crate) fn name_program(_command: &mut Command, _name: &str) {}

/// Makes an ordinary folder, since each user has a temporary folder of their own.
pub fn make_private_folder(path: &Path) -> io::Result<()> {
    std::fs::create_dir(path)
}

/// The runner sets the limit, on the job.
pub fn limit_own_memory(_allowance: Option<u64>) -> io::Result<()> {
    Ok(())
}

/// Ends the calling worker. The runner's job ends the rest.
pub fn end_worker() -> ! {
    std::process::exit(1)
}

/// Says when the file last changed, as near as is known: a copy keeps its modification time but is newly created.
pub fn changed_at(metadata: &Metadata) -> Option<SystemTime> {
    metadata.created().ok().max(metadata.modified().ok())
}

/// Leaves `path` as it is, since build tools cannot use the form that Windows gives a real path.
pub fn real_path(path: PathBuf) -> PathBuf {
    path
}

/// Quotes `word` as PowerShell must be given it.
pub(crate) fn quote_for_shell(word: &str) -> String {
    format!("'{}'", word.replace('\'', "''"))
}
