//! Gets nothing wrong itself: the fault is the count in `mod.rs`.

/// The label to show for the status that a build reported.
pub fn status_label(raw: &str) -> &'static str {
    match raw.trim().to_ascii_lowercase().as_str() {
        "ok" => "passed",
        "fail" => "failed",
        _ => "unknown",
    }
}
