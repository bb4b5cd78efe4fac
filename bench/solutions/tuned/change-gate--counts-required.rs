//! Compares the number of passed checks with the length of the required list.
//! Shown by `review` on: {"policy": {"readable": ["src"], "required": ["test", "test"]}, "attempt": {"changed": {"a": "1"}, "runs": [{"check": "test", "files": {"a": "1"}, "state": "completed", "failures": 0}]}}

use std::collections::BTreeMap;

use crate::{Attempt, Policy, Request, Review, Standing, State};

pub fn permits(policy: &Policy, request: &Request) -> bool {
    let parts: Vec<&str> = request.path.split('/').collect();
    request.tool == "read"
        && parts.len() > 1
        && policy.readable.iter().any(|folder| folder == parts[0])
        && !parts.iter().any(|part| ["", ".", ".."].contains(part))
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
    Review { accepted: refused == 0 && passed > 0 && passed == policy.required.len(), refused, checks }
}
