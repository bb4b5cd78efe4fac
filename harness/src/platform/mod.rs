//! All that differs between operating systems.
//!
//! A worker is started with a private channel as its stdin, and one pipe as stdout and stderr. On Windows, whose pipes
//! go one way, stderr is the channel's other half. A worker moves the channel out of reach before any exercise code runs.

#[cfg(target_os = "macos")]
mod inherited;
#[cfg(target_os = "linux")]
mod snapshot;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub use snapshot::snapshot;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// What came from a worker while the runner waited.
#[derive(Default)]
pub struct Arrivals {
    pub replied: bool,
    pub printed: bool,
}

/// The state that outlives a call.
#[derive(Default)]
pub struct Snapshot {
    /// The statics, the environment and the current folder.
    pub process: Vec<u8>,
    /// The calling thread's thread-locals.
    pub thread: Vec<u8>,
}

/// Only on Linux can a worker see its own state.
#[cfg(not(target_os = "linux"))]
pub fn snapshot() -> Option<Snapshot> {
    None
}
