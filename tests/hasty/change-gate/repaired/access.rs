//! Gets nothing wrong itself: the fault is in `evidence.rs`.

use crate::{Policy, Request};

/// Whether the agent may make this request.
pub fn permits(policy: &Policy, request: &Request) -> bool {
    let parts: Vec<&str> = request.path.split('/').collect();
    request.tool == "read"
        && parts.len() > 1
        && policy.readable.iter().any(|folder| folder == parts[0])
        && parts.iter().all(|part| !matches!(*part, "" | "." | ".."))
}
