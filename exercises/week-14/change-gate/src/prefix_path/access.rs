use crate::{Policy, Request};

/// Whether the agent may make this request.
pub fn permits(policy: &Policy, request: &Request) -> bool {
    request.tool == "read" && policy.readable.iter().any(|folder| request.path.starts_with(&format!("{folder}/")))
}
