//! The names of the files in a folder of results.

use std::collections::BTreeSet;

use casebook_engine::hash;
use casebook_engine::text::boundary_before;

pub(crate) const SUMMARY: &str = "results.json";
pub(crate) const GRADES: &str = "grades.csv";
pub(crate) const TOTALS: &str = "totals.csv";
pub(crate) const REPORT: &str = "report.html";
pub(crate) const GRADEBOOK: &str = "gradebook.csv";
pub(crate) const UPLOAD: &str = "upload.csv";
pub(crate) const FEEDBACK_ZIP: &str = "feedback.zip";
pub(crate) const BY_HAND: &str = "by-hand.csv";
pub(crate) const ADJUSTMENTS: &str = "adjustments.csv";
pub(crate) const ASSIGNMENT: &str = "assignment.toml";
pub(crate) const EXPORT: &str = "kept/export.csv";
pub(crate) const ROSTER: &str = "kept/roster.csv";
pub(crate) const ORIGINS: &str = "kept/origins.json";
pub(crate) const CACHE: &str = "cache";
pub(crate) const KEPT_MARKS: &str = "kept/marks.json";
pub(crate) const WORK: &str = "kept/work";
/// A run without an assignment's file keeps its gradebook here, for `mark` alone.
pub(crate) const LAST_EXPORT: &str = "kept/last-export.csv";
/// Each marker has a file in this folder.
pub(crate) const MARKING: &str = "marking";

/// Names the copy of the file of adjustments at this position on the command line.
pub(crate) fn adjustments(position: usize) -> String {
    if position == 0 { ADJUSTMENTS.to_owned() } else { format!("adjustments-{}.csv", position + 1) }
}

pub(crate) fn is_of_adjustments(name: &str) -> bool {
    name.starts_with("adjustments")
}

/// Makes a file name of each label. The names are valid on every system, and distinct even where letter case is
/// ignored. Of the signs, only `kept` stay.
pub(crate) fn for_labels(labels: impl Iterator<Item = String>, kept: &str) -> Vec<String> {
    let mut taken = BTreeSet::from(["con", "prn", "aux", "nul"].map(str::to_owned));
    let name = |label: String| {
        let is_kept = |c: char| c.is_alphanumeric() || kept.contains(c);
        let safe: String = label.chars().map(|c| if is_kept(c) { c } else { '_' }).collect();
        let safe = safe[..boundary_before(&safe, 120)].trim().to_owned();
        match !safe.is_empty() && taken.insert(safe.to_lowercase()) {
            true => safe,
            false => format!("{safe}-{}", &hash::sha256(label.as_bytes())[..8]),
        }
    };
    labels.map(name).collect()
}
