//! All that one run found, which every file of the results is made from.

use crate::gradebooks::file_names;
use crate::gradebooks::staff_files::StaffFiles;
use crate::gradebooks::summary::Summary;
use crate::gradebooks::total::Total;
use crate::marking::{Mark, Marks};

/// The lists are in the order of the marks' rows.
pub struct Graded<'a> {
    pub staff_files: &'a StaffFiles,
    pub marks: Marks<'a>,
    pub totals: Vec<Total<'a>>,
    /// Each student's pages and records have this name.
    pub(crate) file_names: Vec<String>,
}

impl<'a> Graded<'a> {
    /// Weighs and adjusts every mark, and totals them. The exercises are in the order of the assignment.
    pub fn new(staff_files: &'a StaffFiles, mut marks: Marks<'a>) -> Self {
        let StaffFiles { assignment, adjustments, .. } = staff_files;
        let mut totals = Vec::new();
        for (student, row) in &mut marks.rows {
            let mut decisions = adjustments.for_student(student);
            decisions.dispute_strays(&staff_files.strays, assignment, row);
            for (at, mark) in row.iter_mut().enumerate() {
                assignment.weigh(at, mark);
                mark.dispute = decisions.parts[at].dispute.clone();
                mark.adjustment = decisions.parts[at].score.clone();
                mark.changes = decisions.parts[at].changes.clone();
            }
            let scores: Vec<_> = row.iter().map(Mark::score).collect();
            totals.push(Total::of(assignment, student, decisions, &scores));
        }
        let labels = marks.rows.iter().map(|(student, _)| student.identity.label());
        Self { file_names: file_names::for_labels(labels, "-_ (),'"), staff_files, marks, totals }
    }

    /// Names each mark and each comment that staff gave on other work than is there now.
    pub(crate) fn notes_on_changed_work(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for ((student, marks), total) in self.marks.rows.iter().zip(&self.totals) {
            for (at, (part, decisions)) in
                self.staff_files.assignment.parts.iter().zip(&total.decisions.parts).enumerate()
            {
                let which = || format!("{}, {}", student.identity.label(), part.name);
                if decisions.is_of_other_work(marks, at) {
                    notes.push(format!(
                        "{}: the work has changed since it was marked, and the mark still stands",
                        which()
                    ));
                }
                let mut anchors = decisions.comments.iter().filter_map(|comment| comment.line.as_ref());
                if anchors.any(|anchor| marks.get(at).is_none_or(|mark| anchor.has_changed_in(&mark.sources))) {
                    notes.push(format!("{}: the code under a comment has changed", which()));
                }
            }
        }
        notes
    }

    pub fn summary(&self) -> Summary {
        let StaffFiles { assignment, gradebook, has_assignment_file, .. } = self.staff_files;
        let column = gradebook.as_ref().filter(|_| *has_assignment_file).map(|book| book.title().to_owned());
        Summary::of(assignment, &self.marks, &self.totals, column)
    }
}
