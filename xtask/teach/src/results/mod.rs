//! The folder of results.

mod announce;
mod by_hand;
mod feedback;
mod gradebook;
mod moved;
mod own_cases;
mod page;
mod record;
mod report;
mod results;
mod returns;
mod review;
mod similarity;
mod summary;
mod totals;
mod uploads;

use std::collections::BTreeSet;

use casebook_engine::hash;
use casebook_engine::text::boundary_before;

pub use self::announce::announce;
pub use self::by_hand::with_unmarked;
pub use self::gradebook::{Filled, Gradebook, Worth};
pub use self::moved::{Recorded, doubt_outdated_times};
pub use self::results::Results;
pub use self::returns::Returns;
pub use self::summary::Summary;
use crate::grading::marks::Marks;
use crate::grading::staff_files::StaffFiles;
use crate::grading::total::Total;

pub const GRADES: &str = "grades.csv";
pub const TOTALS: &str = "totals.csv";
pub const REPORT: &str = "report.html";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const UPLOAD: &str = "upload.csv";
pub const RETURNS: &str = "feedback.zip";
pub const BY_HAND: &str = "by-hand.csv";
pub const ADJUSTMENTS: &str = "adjustments.csv";
pub const ASSIGNMENT: &str = "assignment.toml";
pub const EXPORT: &str = "kept/export.csv";
pub const ROSTER: &str = "kept/roster.csv";
pub const ORIGINS: &str = "kept/origins.json";
pub const CACHE: &str = "cache";

/// All that one run found. Its lists are in the order of the marks' rows.
pub struct Graded<'a> {
    staff_files: &'a StaffFiles,
    marks: Marks<'a>,
    totals: Vec<Total<'a>>,
    /// Of each student's pages and records.
    file_names: Vec<String>,
}

impl<'a> Graded<'a> {
    pub fn new(staff_files: &'a StaffFiles, marks: Marks<'a>, totals: Vec<Total<'a>>) -> Self {
        let labels = marks.rows.iter().map(|(student, _)| student.identity.label());
        Self { file_names: file_names(labels, "-_ (),'"), staff_files, marks, totals }
    }
}

/// Valid on every system, and distinct even where letter case is ignored. Of the signs, only `kept` stay.
fn file_names(labels: impl Iterator<Item = String>, kept: &str) -> Vec<String> {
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
