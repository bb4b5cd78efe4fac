//! Words what `grade` says of the files to upload, and of the order in which they have to go.

use std::path::Path;

use casebook_course::files;
use casebook_engine::report::{self, BAD, visible};
use casebook_engine::words::counted;

use super::folder::WrittenResults;
use super::{FeedbackZip, Graded};
use crate::gradebooks::file_names::{FEEDBACK_ZIP, GRADEBOOK};
use crate::gradebooks::gradebook::{Filled, Gradebook};
use crate::platforms;

/// Adds to `lines`, and says whether the gradebook is fit to upload.
pub(crate) fn announce(graded: &Graded, written: &WrittenResults, out: &Path, lines: &mut Vec<String>) -> bool {
    let feedback_zip = &written.feedback_zip;
    announce_feedback(feedback_zip, out, lines);
    if !feedback_zip.in_groups.is_empty() && graded.staff_files.gradebook.is_none() {
        lines.push("  with `--gradebook`, those who worked alone get their own page in the zip".to_owned());
    }
    let mut steps = Vec::new();
    let mut is_fit = true;
    if let Some((book, filled)) = graded.staff_files.gradebook.as_ref().zip(written.filled.as_ref()) {
        announce_gradebook(book, filled, out, lines);
        // Feedback must not go up before the marks can.
        if filled.scale_mismatch.is_some() {
            return false;
        }
        is_fit = filled.unmatched.is_empty();
        if let Some(platform) = platforms::named(book.roster().platform).filter(|_| filled.count > 0) {
            let has_groups =
                !feedback_zip.in_groups.is_empty() || graded.totals.iter().any(|it| it.student.shares.is_some());
            steps.extend(platform.step_for_groups().filter(|_| has_groups));
            steps.push(platform.marks_step());
        }
    }
    steps.extend(feedback_zip.zip.as_ref().map(|_| feedback_zip.step));
    if !steps.is_empty() {
        lines.push(format!("next{}:", if steps.len() > 1 { ", in this order" } else { "" }));
        for (step, number) in steps.iter().zip(1..) {
            lines.push(format!("  {number}. {step}"));
        }
    }
    is_fit
}

fn announce_feedback(feedback_zip: &FeedbackZip, out: &Path, lines: &mut Vec<String>) {
    match feedback_zip.zip {
        Some(_) => lines.push(format!(
            "wrote {}, with {}",
            files::shown(&out.join(FEEDBACK_ZIP)),
            counted(feedback_zip.count, "page")
        )),
        None if !feedback_zip.left_out.is_empty() => lines.push(format!("wrote no {FEEDBACK_ZIP}")),
        None => {}
    }
    for (why, students) in &feedback_zip.left_out {
        let most = if feedback_zip.zip.is_some() { usize::MAX } else { 3 };
        lines.push(format!("  left out, since {why}: {}", report::some_of(students, most)));
    }
    if !feedback_zip.in_groups.is_empty() {
        lines.push(format!(
            "  these students' files may reach a group, so they hold no total and nothing private; you can send them \
             their own page from feedback/: {}",
            report::some_of(&feedback_zip.in_groups, usize::MAX)
        ));
    }
}

fn announce_gradebook(book: &Gradebook, filled: &Filled, out: &Path, lines: &mut Vec<String>) {
    let cells = counted(filled.count, "cell");
    lines.push(format!(
        "wrote {}, with {cells} of `{}` filled",
        files::shown(&out.join(GRADEBOOK)),
        visible::line(book.title())
    ));
    for note in &filled.notes {
        lines.push(format!("  {note}"));
    }
    if let Some(scales) = &filled.scale_mismatch {
        lines.push(format!("  {BAD}do not upload it yet{BAD:#}: {scales}"));
    }
    for (why, students) in &filled.unmatched {
        lines.push(format!("  {BAD}{why}{BAD:#}: {}", report::some_of(students, usize::MAX)));
    }
}
