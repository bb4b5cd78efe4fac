//! Defines what a snapshot holds.

/// The state that outlives a call.
pub struct Snapshot {
    /// The statics, the environment, the current folder, and signs of open files and of children.
    pub process: Vec<u8>,
    /// The calling thread's thread-locals.
    pub thread: Vec<u8>,
}
