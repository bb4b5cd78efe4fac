use crate::{Policy, Request};

/// Whether the agent may make this request.
pub fn permits(policy: &Policy, request: &Request) -> bool {
    let Some((folder, rest)) = request.path.split_once('/') else {
        return false;
    };
    request.tool == "read"
        && policy.readable.iter().any(|readable| readable == folder)
        && rest.split('/').all(|part| !matches!(part, "" | "." | ".."))
}
