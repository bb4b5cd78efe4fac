//! Builds the rows from the back, and counts by taking away those that did not fail.

use std::collections::VecDeque;

use crate::{Build, Dashboard, Row};

pub fn dashboard(builds: &[Build]) -> Dashboard {
    let mut rows = VecDeque::new();
    for Build { id, status } in builds.iter().rev() {
        rows.push_front(Row { id: *id, label: status_label(status) });
    }
    let others = rows.iter().filter(|row| matches!(row.label, "passed" | "unknown")).count();
    Dashboard { failed: rows.len() - others, rows: rows.into() }
}

const LABELS: [(&str, &str); 2] = [("OK", "passed"), ("FAIL", "failed")];

pub fn status_label(raw: &str) -> &'static str {
    let upper = raw.to_ascii_uppercase();
    let status = upper.trim_matches(char::is_whitespace);
    LABELS.iter().find(|(known, _)| *known == status).map_or("unknown", |(_, label)| label)
}
