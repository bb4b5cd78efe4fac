//! Takes the label `passed` for a status too.
//! Shown by `status_label` on: "passed"

pub fn status_label(raw: &str) -> &'static str {
    let status = raw.trim();
    if status.eq_ignore_ascii_case("ok") || status.eq_ignore_ascii_case("passed") {
        "passed"
    } else if status.eq_ignore_ascii_case("fail") {
        "failed"
    } else {
        "unknown"
    }
}
