//! Takes quotes off the status.
//! Shown by `status_label` on: "\"ok\""

pub fn status_label(raw: &str) -> &'static str {
    let status = raw.trim().trim_matches(['"', '\'']);
    if status.eq_ignore_ascii_case("ok") {
        "passed"
    } else if status.eq_ignore_ascii_case("fail") {
        "failed"
    } else {
        "unknown"
    }
}
