//! This run's adjustments, beside those that the last run kept.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail};

use super::rows::{self, Row};
use crate::formats::sheet::folded;
use crate::gradebooks::assignment::{Assignment, Part};

pub struct Kept {
    /// As the last run had them.
    parts: Vec<Part>,
    /// There are none if the file cannot be read. A new one has to be able to replace it.
    deeds: Option<Vec<String>>,
}

impl Kept {
    pub fn read(path: &Path, parts: Vec<Part>) -> Self {
        let assignment = Assignment { parts, ..Assignment::default() };
        let rows = if path.exists() { rows::read(path, &assignment, &mut Vec::new()).ok() } else { Some(Vec::new()) };
        let deeds = rows.map(|rows| rows.iter().flat_map(|row| deeds(row, &assignment)).collect());
        Self { parts: assignment.parts, deeds }
    }

    /// 9 of 10 must not turn into 9 of 100. Of a file that is `named` anew, only marks that were kept are old.
    pub fn require_same_scale(&self, rows: &[Row], assignment: &Assignment, named: bool) -> Result<()> {
        let kept = self.deeds.as_ref().map(|deeds| BTreeSet::from_iter(deeds.iter().map(|it| folded(it))));
        for row in rows.iter().filter(|row| !row.has_scale) {
            let is_in_points = row.score.as_ref().is_some_and(|it| it.score > 0.0)
                || row.change.as_ref().is_some_and(|it| !it.is_percent);
            let is_old = !named || kept.as_ref().is_none_or(|it| it.contains(&folded(&deeds(row, assignment)[0])));
            let now = row.part.map_or(&assignment.parts[..], |at| &assignment.parts[at..=at]);
            let is_rescaled =
                |old: &&Part| now.iter().any(|new| new.name == old.name && new.max_score != old.max_score);
            if let Some(Part { name, max_score, .. }) = self.parts.iter().find(is_rescaled)
                && is_in_points
                && is_old
            {
                bail!(
                    "the marks in {} are out of {max_score} for {name}, such as that of `{}`; give it those points \
                     again, or scale the marks and put the new points under `out_of`, there or in a new file for \
                     `--adjust`",
                    row.file,
                    row.student.escape_debug()
                );
            }
        }
        Ok(())
    }

    /// A note on each thing that the kept rows did, and `rows` do not.
    pub fn dropped_from(&self, rows: &[Row], assignment: &Assignment) -> Vec<String> {
        let now: BTreeSet<_> = rows.iter().flat_map(|row| deeds(row, assignment)).map(|it| folded(&it)).collect();
        let dropped = self.deeds.iter().flatten().filter(|deed| !now.contains(&folded(deed)));
        dropped.map(|deed| format!("no longer applied: {deed}")).collect()
    }
}

/// Each thing that a row does, in words, with its mark first.
fn deeds(row: &Row, assignment: &Assignment) -> Vec<String> {
    let part = row.part.map(|at| format!(", {}", assignment.parts[at].name)).unwrap_or_default();
    let all = [
        row.score.as_ref().map(|it| format!("{part}: score {}", it.score)),
        row.change.as_ref().map(|it| format!("{part}: change {it}")),
        row.comment.as_ref().map(|it| format!("{part}: comment {it}")),
        row.extension_days.map(|it| format!(": extension_days {it}")),
        row.days_late.map(|it| format!(": days_late {it}")),
        row.with.as_ref().map(|it| format!(": with {it}")),
    ];
    all.into_iter().flatten().map(|deed| format!("{}{deed}", row.student)).collect()
}
