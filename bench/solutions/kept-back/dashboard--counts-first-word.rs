//! Counts failures by the first word of the status, apart from the labels.
//! Shown by `dashboard` on: [{"id": 1, "status": "fail again"}]

use crate::{Build, Dashboard, Row};

pub fn dashboard(builds: &[Build]) -> Dashboard {
    let mut rows: Vec<Row> = Vec::new();
    let mut failed = 0;
    for build in builds {
        let label = status_label(&build.status);
        if build.status.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("fail")) {
            failed += 1;
        }
        rows.push(Row { id: build.id, label });
    }
    Dashboard { rows, failed }
}

pub fn status_label(raw: &str) -> &'static str {
    let status = raw.trim();
    if status.eq_ignore_ascii_case("ok") {
        "passed"
    } else if status.eq_ignore_ascii_case("fail") {
        "failed"
    } else {
        "unknown"
    }
}
