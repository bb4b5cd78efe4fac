//! The folder of results.

mod announce;
mod by_hand;
mod feedback_zip;
mod folder;
mod last_run;
mod pages;
mod record;
mod similarity;
mod totals;
mod uploads;

use std::collections::BTreeSet;

use casebook_engine::hash;
use casebook_engine::text::boundary_before;

pub use self::announce::announce;
pub use self::by_hand::with_unmarked;
pub use self::feedback_zip::Returns;
pub use self::folder::Results;
pub use self::last_run::{Recorded, doubt_outdated_times};
use super::staff_files::StaffFiles;
use super::total::Total;
use crate::marking::Marks;

/// All that one run found. Its lists are in the order of the marks' rows.
pub struct Graded<'a> {
    pub staff_files: &'a StaffFiles,
    pub marks: Marks<'a>,
    pub totals: Vec<Total<'a>>,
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
