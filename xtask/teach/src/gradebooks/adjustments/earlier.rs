//! This run's adjustments, beside those that the last run kept.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::rows::{self, Row};
use crate::formats::sheet::folded;
use crate::gradebooks::assignment::{Assignment, AssignmentPart};

pub(crate) struct EarlierAdjustments {
    /// These are the assignment's parts as the last run had them.
    parts: Vec<AssignmentPart>,
    /// These say what each kept row did. There are none if the file cannot be read, since a new one has to be able to
    /// replace it.
    effects: Option<Vec<String>>,
}

impl EarlierAdjustments {
    pub(crate) fn read(paths: &[PathBuf], parts: Vec<AssignmentPart>) -> Self {
        let assignment = Assignment { parts, ..Assignment::default() };
        let sheets =
            paths.iter().filter(|path| path.exists()).map(|path| rows::read(path, &assignment, &mut Vec::new()).ok());
        let rows = sheets.collect::<Option<Vec<_>>>();
        let effects = rows.map(|rows| rows.iter().flatten().flat_map(|row| effects(row, &assignment)).collect());
        Self { parts: assignment.parts, effects }
    }

    /// 9 of 10 must not turn into 9 of 100. Of a file that is `named` anew, only marks that were kept are old.
    pub(crate) fn require_same_scale(&self, rows: &[Row], assignment: &Assignment, named: bool) -> Result<()> {
        let kept = self.effects.as_ref().map(|effects| BTreeSet::from_iter(effects.iter().map(|it| folded(it))));
        for row in rows.iter().filter(|row| !row.has_scale) {
            let is_in_points = row.score.as_ref().is_some_and(|it| it.score > 0.0)
                || row.change.as_ref().is_some_and(|it| !it.is_percent);
            let is_old = !named || kept.as_ref().is_none_or(|it| it.contains(&folded(&effects(row, assignment)[0])));
            let now = row.part.map_or(&assignment.parts[..], |at| &assignment.parts[at..=at]);
            let is_rescaled =
                |old: &&AssignmentPart| now.iter().any(|new| new.name == old.name && new.max_score != old.max_score);
            if let Some(AssignmentPart { name, max_score, .. }) = self.parts.iter().find(is_rescaled)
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

    /// Gives a note on each thing that the kept rows did, and `rows` do not.
    pub(crate) fn dropped_from(&self, rows: &[Row], assignment: &Assignment) -> Vec<String> {
        let now: BTreeSet<_> = rows.iter().flat_map(|row| effects(row, assignment)).map(|it| folded(&it)).collect();
        let dropped = self.effects.iter().flatten().filter(|effect| !now.contains(&folded(effect)));
        dropped.map(|effect| format!("no longer applied: {effect}")).collect()
    }
}

/// Words each thing that a row does, with its mark first.
fn effects(row: &Row, assignment: &Assignment) -> Vec<String> {
    let part = row.part.map(|at| format!(", {}", assignment.parts[at].name)).unwrap_or_default();
    let all = [
        row.score.as_ref().map(|it| format!("{part}: score {}", it.score)),
        row.change.as_ref().map(|it| format!("{part}: change {it}")),
        row.comment.as_ref().map(|it| format!("{part}: comment {}", it.text)),
        row.extension_days.map(|it| format!(": extension_days {it}")),
        row.days_late.map(|it| format!(": days_late {it}")),
        row.with.as_ref().map(|it| format!(": with {it}")),
    ];
    all.into_iter().flatten().map(|effect| format!("{}{effect}", row.student)).collect()
}
