//! Trims control characters as well as whitespace.
//! Shown by `status_label` on: "ok\u0000"

pub fn status_label(raw: &str) -> &'static str {
    let status = raw.trim_matches(|c: char| c.is_whitespace() || c.is_control());
    if status.eq_ignore_ascii_case("ok") {
        "passed"
    } else if status.eq_ignore_ascii_case("fail") {
        "failed"
    } else {
        "unknown"
    }
}
