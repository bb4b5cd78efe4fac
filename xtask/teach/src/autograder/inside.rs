//! What the upload's scripts run in Gradescope's container.

use std::path::Path;

use anyhow::Result;
use casebook_course::bundle::Bundle;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_engine::report::visible;

use super::public::{PublicRun, has_secrets};
use super::{Settings, results};
use crate::announcement::Announcement;
use crate::intake::Class;
use crate::marking::{Grader, Marker, Marks};
use crate::sandbox::{Isolation, Sandbox};

/// Grades `submission`, and writes Gradescope's file to `results_file`. Without them, it only proves the worked repair.
pub fn run_in_container(
    settings: &Settings,
    submission: Option<&Path>,
    results_file: Option<&Path>,
) -> Result<Announcement> {
    let course = Course::here()?;
    let entry = course.entry(&settings.exercise)?;
    let target = course.scratch();
    let scale = settings.scale;
    let secrets: Vec<_> = [course.root.as_path(), &target].into_iter().chain(results_file).collect();
    let sandbox = Sandbox::new(Isolation::OtherUser, &crate::languages::toolchains(&course)?, &[], &secrets)?;
    let most_memory_mb = Some(settings.memory_for_a_case_mb());
    let grader = Grader { most_memory_mb, ..Grader::new(&course, &[entry], sandbox, scale)? };
    let markers = [Marker::prepare(&grader, entry)?];
    let Some((submission, path)) = submission.zip(results_file) else {
        markers[0].prove()?;
        let line = format!("ready: the worked repair of {} gets full marks here", entry.name());
        return Ok(Announcement { lines: vec![line], exit: Exit::Done });
    };
    let class = Class::of_one(Bundle::open(submission)?, submission);
    let mut public = None;
    if has_secrets(markers[0].exercise()) {
        // What goes wrong before the submission meets a secret can be told, and so is never a zero.
        markers[0].prove()?;
        public = Some(PublicRun::of(&grader, &markers[0], &class)?);
    }
    if let Some(public) = &public {
        // Should a hidden case bring the grader down, the student sees just what they would have seen anyway.
        files::write_json(path, &results::withheld(public, None))?;
    }
    let marks = Marks::of(&grader, &markers, &class, 1)?;
    let mark = &marks.rows[0].1[0];
    let written = match &public {
        Some(public) => results::withheld(public, Some((mark, &marks.rule()))),
        None => results::of(mark, &marks.rule()),
    };
    files::write_json(path, &written)?;
    // Only staff see what is printed.
    let mut lines = vec![format!("{}: {}", mark.status().name(), mark.note())];
    for case in mark.all_parts().iter().flat_map(|part| part.cases).filter(|case| case.hidden) {
        let result = if case.passed { "passed" } else { "failed" };
        lines.push(format!("hidden case {}: {result}", visible::line(&format!("{}::{}", case.table, case.id))));
    }
    lines.extend(mark.note_of_edits().map(|edits| format!("note: {edits}")));
    Ok(Announcement { lines, exit: Exit::differs_if(written["score"].is_null()) })
}
