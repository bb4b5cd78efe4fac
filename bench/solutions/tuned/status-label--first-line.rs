//! Reads only the first line of the status.
//! Shown by `status_label` on: "ok\nfail"

pub fn status_label(raw: &str) -> &'static str {
    let status = raw.trim().lines().next().unwrap_or("").trim_end();
    if status.eq_ignore_ascii_case("ok") {
        "passed"
    } else if status.eq_ignore_ascii_case("fail") {
        "failed"
    } else {
        "unknown"
    }
}
