//! What staff do to a mark: set it, or change it by an amount that follows it through a regrade.

use std::fmt;

use anyhow::{Context, Result};
use serde::Serialize;

use super::rounded_out_of;
use crate::formats::sheet;

#[derive(Clone, Serialize)]
pub struct Adjustment {
    pub score: f64,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    pub(crate) by: f64,
    /// A percentage is of the mark itself. Any other change is in points.
    pub(crate) is_percent: bool,
    pub reason: String,
    /// The change is this item of the rubric, and then its reason is a sentence for the student.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) item: Option<String>,
}

impl Change {
    /// A spreadsheet drops a plus, pads a percentage, and may keep the `'` that stopped it from seeing a formula.
    pub fn read(cell: &str, reason: &str, max_score: f64) -> Result<Self> {
        let text: String = cell.replace(['−', '–'], "-").trim_start_matches('\'').split_whitespace().collect();
        let (number, is_percent) = text.strip_suffix('%').map_or((&*text, false), |number| (number, true));
        let by = sheet::number(number).filter(|by| by.abs() <= if is_percent { 100.0 } else { max_score });
        let by = by.with_context(|| {
            format!(
                "a change is like `-1`, `+0.5` or `-10%`, within {max_score} or 100%, and not `{}`",
                cell.escape_debug()
            )
        })?;
        Ok(Self { by, is_percent, reason: reason.to_owned(), item: None })
    }

    /// Each percentage is of `mark`, so the order of the rows does not matter.
    pub fn apply(changes: &[Self], mark: f64, max_score: f64) -> f64 {
        let points = |change: &Self| if change.is_percent { mark * change.by / 100.0 } else { change.by };
        // Sums of hundredths are not exact, and one that comes to full marks must not fall short of them.
        let changed = ((mark + changes.iter().map(points).sum::<f64>()) * 1e6).round() / 1e6;
        if changed > 0.0 { rounded_out_of(changed, max_score) } else { 0.0 }
    }

    pub(crate) fn is_as_much_as(&self, other: &Self) -> bool {
        self.by == other.by && self.is_percent == other.is_percent && self.item == other.item
    }

    pub(crate) fn listed(changes: &[Self]) -> String {
        changes.iter().map(Self::to_string).collect::<Vec<_>>().join(" and ")
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:+}{}", self.by, if self.is_percent { "%" } else { "" })
    }
}
