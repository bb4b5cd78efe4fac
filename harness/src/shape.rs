use serde::{Deserialize, Serialize};

/// The implementation that must meet every case.
pub const REPAIRED: &str = "repaired";
/// The implementation that students start from.
pub const CANDIDATE: &str = "candidate";
/// The transcript's first line, unless an exercise sets another.
pub const DEFAULT_GENERATION: &str = "scripted-course-candidates";

/// The names that an exercise's `harness!` declares.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// The crate that holds the implementations.
    pub library: String,
    pub generation: String,
    pub implementations: Vec<String>,
    pub functions: Vec<String>,
    pub checks: Vec<String>,
    /// The functions that have an `assume`.
    #[serde(default)]
    pub assumed: Vec<String>,
}

impl Shape {
    pub fn position(&self, implementation: &str) -> Option<usize> {
        self.implementations.iter().position(|name| name == implementation)
    }

    pub fn flawed(&self) -> impl Iterator<Item = &str> {
        self.implementations.iter().map(String::as_str).filter(|name| *name != REPAIRED)
    }
}
