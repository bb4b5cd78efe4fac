//! Copies a worker's own state, by which it sees whether a call has left anything behind.
//!
//! Rust code can reach what an earlier call made only through a static or a thread-local. The standard library keeps
//! its own there too: the panic hook, the number of threads that were started, and the keys of the next `HashMap`.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
pub use self::linux::take;

/// The state that outlives a call.
pub struct Snapshot {
    /// The statics, the environment and the current folder.
    pub process: Vec<u8>,
    /// The calling thread's thread-locals.
    pub thread: Vec<u8>,
}

/// Only on Linux can a worker see its own state.
#[cfg(not(target_os = "linux"))]
pub fn take() -> Option<Snapshot> {
    None
}
