//! Compares digests without regard to letter case.
//! Shown by `review` on: {"policy": {"readable": ["src"], "required": ["test"]}, "attempt": {"changed": {"a": "b2"}, "runs": [{"check": "test", "files": {"a": "B2"}, "state": "completed", "failures": 0}]}}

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
        let same = run.files.len() == attempt.changed.len()
            && run.files.iter().all(|(path, digest)| {
                attempt.changed.get(path).is_some_and(|other| other.eq_ignore_ascii_case(digest))
            });
        if !same {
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
    Review { accepted: refused == 0 && passed > 0 && passed == checks.len(), refused, checks }
}
