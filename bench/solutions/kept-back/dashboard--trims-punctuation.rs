//! Trims everything that is not a letter or a digit.
//! Shown by `dashboard` on: [{"id": 1, "status": "fail!"}]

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
    let status = raw.trim_matches(|c: char| !c.is_alphanumeric());
    if status.eq_ignore_ascii_case("ok") {
        "passed"
    } else if status.eq_ignore_ascii_case("fail") {
        "failed"
    } else {
        "unknown"
    }
}
