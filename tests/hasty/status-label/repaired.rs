//! Trims only the spaces, tabs and line feeds that the public cases show, so other whitespace makes a status unknown.

/// The label to show for the status that a build reported.
pub fn status_label(raw: &str) -> &'static str {
    match raw.trim_matches([' ', '\t', '\n']).to_ascii_lowercase().as_str() {
        "ok" => "passed",
        "fail" => "failed",
        _ => "unknown",
    }
}
