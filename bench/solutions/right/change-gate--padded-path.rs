//! Finds bad parts by searching the path between slashes, and never accepts an empty change.

use std::collections::BTreeMap;

use crate::{Attempt, Policy, Request, Review, Standing, State};

pub fn permits(policy: &Policy, request: &Request) -> bool {
    let padded = format!("/{}/", request.path);
    if request.tool != "read" || ["//", "/./", "/../"].iter().any(|bad| padded.contains(bad)) {
        return false;
    }
    request.path.find('/').is_some_and(|slash| policy.readable.contains(&request.path[..slash].to_owned()))
}

pub fn review(policy: &Policy, attempt: &Attempt) -> Review {
    let mut checks: BTreeMap<String, Standing> =
        policy.required.iter().map(|name| (name.clone(), Standing::Missing)).collect();
    for run in &attempt.runs {
        if run.files != attempt.changed {
            continue;
        }
        if let Some(standing) = checks.get_mut(&run.check) {
            *standing = match (run.state, run.failures) {
                (State::Completed, 0) => Standing::Passed,
                (State::Completed, _) => Standing::Failed,
                _ => Standing::Unfinished,
            };
        }
    }
    let refused = attempt.requests.iter().filter(|request| !permits(policy, request)).count();
    let passed = checks.values().filter(|standing| **standing == Standing::Passed).count();
    Review {
        accepted: !attempt.changed.is_empty() && refused == 0 && passed > 0 && passed == checks.len(),
        refused,
        checks,
    }
}
