//! Puts a repeated id next to its earlier rows.
//! Shown by `dashboard` on: [{"id": 1, "status": "ok"}, {"id": 2, "status": "ok"}, {"id": 1, "status": "ok"}]

use crate::{Build, Dashboard, Row};

pub fn dashboard(builds: &[Build]) -> Dashboard {
    let mut rows: Vec<Row> = Vec::new();
    let mut failed = 0;
    for build in builds {
        let label = status_label(&build.status);
        if label == "failed" {
            failed += 1;
        }
        let at = rows.iter().rposition(|row| row.id == build.id).map_or(rows.len(), |last| last + 1);
        rows.insert(at, Row { id: build.id, label });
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
