//! Defines the result of waiting for a worker.

/// What came from a worker while the runner waited.
#[derive(Default)]
pub struct Arrivals {
    pub(crate) replied: bool,
    pub printed: bool,
}
