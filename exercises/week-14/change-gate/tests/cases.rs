use change_gate::{Attempt, Policy, Request};

casebook::harness! {
    use change_gate::{candidate, prefix_path, same_paths, any_pass, nothing_failed, covers_change, repaired} as subject;

    fn permits(policy: Policy, request: Request) { subject::permits(&policy, &request) }
    fn review(policy: Policy, attempt: Attempt) { subject::review(&policy, &attempt) }
}
