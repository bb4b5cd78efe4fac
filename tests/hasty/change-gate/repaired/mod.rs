//! Gets nothing wrong itself: the fault is in `evidence.rs`.

mod access;
mod evidence;

use std::collections::BTreeMap;

pub use self::access::permits;
use self::evidence::standing;
use crate::{Attempt, Policy, Review, Standing};

/// Decides whether an agent's change is accepted, and shows the grounds.
pub fn review(policy: &Policy, attempt: &Attempt) -> Review {
    let refused = attempt.requests.iter().filter(|request| !permits(policy, request)).count();
    let checks: BTreeMap<_, _> =
        policy.required.iter().map(|check| (check.clone(), standing(check, attempt))).collect();
    let checked = !checks.is_empty() && checks.values().all(|&standing| standing == Standing::Passed);
    Review { accepted: refused == 0 && checked, refused, checks }
}
