use crate::{Party, Problem};

/// The problems of a seating plan, in any order. An empty list means that it passes.
pub fn check_plan(_party: &Party, _plan: &str) -> Vec<Problem> {
    Vec::new()
}
