//! Copies a worker's own state, by which it sees whether a call has left anything behind.
//!
//! Rust code can reach what an earlier call made only through a static or a thread-local. The standard library keeps
//! its own there too: the panic hook, the number of threads that were started, and the keys of the next `HashMap`.

#[cfg(target_os = "linux")]
mod linux;
mod state;

#[cfg(target_os = "linux")]
pub use self::linux::take;
#[cfg(not(target_os = "linux"))]
use self::state::Snapshot;

/// Only on Linux can a worker see its own state.
#[cfg(not(target_os = "linux"))]
pub fn take() -> Option<Snapshot> {
    None
}
