use change_gate::{Attempt, Policy, Request};
use serde::Deserialize;

casebook::harness! {
    use change_gate::{
        candidate, prefix_path, same_paths, any_pass, nothing_failed, covers_change, last_finished, failures_first,
        every_run, tidied_path, repaired
    } as subject;

    fn permits(policy: Policy, request: Request) { subject::permits(&policy, &request) }
    fn review(policy: Policy, attempt: Attempt) { subject::review(&policy, &attempt) }

    assume permits = |asked: Asked| is_covered(&asked.policy, &[asked.request]);
    assume review = |tried: Tried| is_covered(&tried.policy, &tried.attempt.requests) && !tried.attempt.changed.is_empty();
}

#[derive(Deserialize)]
struct Asked {
    policy: Policy,
    request: Request,
}

#[derive(Deserialize)]
struct Tried {
    policy: Policy,
    attempt: Attempt,
}

fn is_covered(policy: &Policy, requests: &[Request]) -> bool {
    let is_a_folder = |name: &String| !name.contains(['/', '\\']) && !name.trim_matches('.').is_empty();
    policy.readable.iter().all(is_a_folder) && requests.iter().all(|request| !request.path.contains('\\'))
}
