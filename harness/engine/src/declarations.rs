//! The names that an exercise declares.

use serde::{Deserialize, Serialize};

/// The implementation that must meet every case.
pub const REPAIRED: &str = "repaired";
/// The implementation that students start from.
pub const CANDIDATE: &str = "candidate";
/// The transcript's first line, unless an exercise sets another.
pub const DEFAULT_GENERATION: &str = "scripted-course-candidates";

/// A worker gives these when it is asked to describe itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Declarations {
    /// The crate that holds the implementations.
    pub library: String,
    pub generation: String,
    pub implementations: Vec<String>,
    pub functions: Vec<String>,
    pub checks: Vec<String>,
    /// The functions that have an `assume`.
    #[serde(default)]
    pub assumed: Vec<String>,
    /// The implementations that students review, in the order of their names.
    #[serde(default)]
    pub proposals: Vec<String>,
    /// The implementations that are not in the library, and are each built in `repaired`'s place.
    #[serde(default)]
    pub apart: Vec<String>,
    /// Those of the functions that are a `program`.
    #[serde(default)]
    pub programs: Vec<String>,
}

impl Declarations {
    pub fn position(&self, implementation: &str) -> Option<usize> {
        self.implementations.iter().position(|name| name == implementation)
    }

    pub fn is_proposal(&self, implementation: &str) -> bool {
        self.proposals.iter().any(|name| name == implementation)
    }

    pub fn is_apart(&self, implementation: &str) -> bool {
        self.apart.iter().any(|name| name == implementation)
    }

    /// Those whose sources no student gets.
    pub fn near_misses(&self) -> impl Iterator<Item = &str> {
        self.flawed().filter(|name| *name != CANDIDATE && !self.is_proposal(name))
    }

    /// All but `repaired`, though a proposal that no case pins is right.
    pub fn flawed(&self) -> impl Iterator<Item = &str> {
        self.implementations.iter().map(String::as_str).filter(|name| *name != REPAIRED)
    }
}
