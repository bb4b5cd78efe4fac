//! Holds the names that an exercise declares.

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
    /// The name of the library that holds the implementations.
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
    /// The functions that are declared as a `program`.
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

    /// Lists the flawed implementations whose sources no student gets.
    pub fn near_misses(&self) -> impl Iterator<Item = &str> {
        self.flawed().filter(|name| *name != CANDIDATE && !self.is_proposal(name))
    }

    /// Lists every implementation but `repaired`. A proposal that no case pins is among them, though it is right.
    pub fn flawed(&self) -> impl Iterator<Item = &str> {
        self.implementations.iter().map(String::as_str).filter(|name| *name != REPAIRED)
    }
}
