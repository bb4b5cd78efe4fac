//! Passes any status that starts with `ok`.
//! Shown by `dashboard` on: [{"id": 1, "status": "okay"}]

use crate::{Build, Dashboard, Row};

pub fn dashboard(builds: &[Build]) -> Dashboard {
    let mut rows: Vec<Row> = Vec::new();
    let mut failed = 0;
    for build in builds {
        let label = status_label(&build.status);
        if label == "failed" {
            failed += 1;
        }
        rows.push(Row { id: build.id, label });
    }
    Dashboard { rows, failed }
}

pub fn status_label(raw: &str) -> &'static str {
    let status = raw.trim();
    if status.to_ascii_lowercase().starts_with("ok") {
        "passed"
    } else if status.eq_ignore_ascii_case("fail") {
        "failed"
    } else {
        "unknown"
    }
}
