//! Counts failures by a second, looser rule than the labels use, so the count can still disagree with the rows.

mod label;

pub use self::label::status_label;
use crate::{Build, Dashboard, Row};

/// One row for each build, and the number of failures.
pub fn dashboard(builds: &[Build]) -> Dashboard {
    let rows: Vec<Row> = builds.iter().map(|build| Row { id: build.id, label: status_label(&build.status) }).collect();
    let failed = builds.iter().filter(|build| build.status.to_lowercase().contains("fail")).count();
    Dashboard { rows, failed }
}
