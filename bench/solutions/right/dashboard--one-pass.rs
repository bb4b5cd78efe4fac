//! Counts as it goes, and labels by words.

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
    let mut words = raw.split_whitespace();
    match (words.next().map(str::as_bytes), words.next()) {
        (Some([b'o' | b'O', b'k' | b'K']), None) => "passed",
        (Some([b'f' | b'F', b'a' | b'A', b'i' | b'I', b'l' | b'L']), None) => "failed",
        _ => "unknown",
    }
}
