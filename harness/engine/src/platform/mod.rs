//! Holds all that differs between operating systems.
//!
//! A worker is started with a private channel as its stdin, and one pipe as stdout and stderr. On Windows, whose pipes
//! go one way, stderr is the channel's other half. A worker moves the channel out of reach before any exercise code
//! runs.

mod arrivals;
#[cfg(target_os = "macos")]
mod inherited;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use self::arrivals::Arrivals;
#[cfg(unix)]
pub use self::unix::*;
#[cfg(windows)]
pub use self::windows::*;
