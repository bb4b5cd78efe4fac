//! What the upload's scripts run in Gradescope's container.

use std::path::Path;

use anyhow::Result;
use casebook_course::bundle::Bundle;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_engine::report::visible;

use super::public::{PublicRun, has_secrets};
use super::results::{self, Marked};
use super::{Settings, metadata};
use crate::announcement::Announcement;
use crate::gradebooks::adjustments::Decisions;
use crate::gradebooks::total::Total;
use crate::intake::Class;
use crate::marking::{Examiner, Grader, Mark, Marks};
use crate::sandbox::{Isolation, Sandbox};

/// Gradescope puts this file beside the submission's folder.
const METADATA: &str = "submission_metadata.json";

/// Grades `submission`, and writes Gradescope's file to `results_file`. Without them, it only proves the worked repairs.
pub fn run_in_container(
    settings: &Settings,
    submission: Option<&Path>,
    results_file: Option<&Path>,
) -> Result<Announcement> {
    let course = Course::here()?;
    let (mut assignment, entries) = settings.assignment(&course)?;
    // Staff give those marks in Gradescope's own rubric.
    assignment.parts.retain(|part| !part.is_by_hand);
    let target = course.scratch();
    let secrets: Vec<_> = [course.root.as_path(), &target].into_iter().chain(results_file).collect();
    let sandbox = Sandbox::new(Isolation::OtherUser, &crate::languages::toolchains(&course)?, &[], &secrets)?;
    let most_memory_mb = Some(settings.memory_for_a_case_mb());
    let grader = Grader { most_memory_mb, ..Grader::new(&course, &entries, sandbox, settings.scale)? };
    let examiners = entries.iter().map(|entry| Examiner::prepare(&grader, entry)).collect::<Result<Vec<_>>>()?;
    let Some((submission, path)) = submission.zip(results_file) else {
        examiners.iter().try_for_each(Examiner::prove)?;
        let lines = entries.iter().map(|it| format!("ready: the worked repair of {} gets full marks here", it.name()));
        return Ok(Announcement { lines: lines.collect(), exit: Exit::Done });
    };

    let mut class = Class::of_one(Bundle::open(submission)?, submission);
    if assignment.late.is_some() {
        metadata::add_times(&mut class.students[0], &submission.with_file_name(METADATA))?;
    }
    let mut public = None;
    if examiners.iter().any(|examiner| has_secrets(examiner.exercise())) {
        // What goes wrong before the submission meets a secret can be told, and so is never a zero.
        examiners.iter().try_for_each(Examiner::prove)?;
        let run = PublicRun::of_all(&grader, &examiners, &class)?;
        // Should a hidden case bring the grader down, the student sees just what they would have seen anyway.
        files::write_json(path, &results::withheld(&run, None))?;
        public = Some(run);
    }
    let mut marks = Marks::of(&grader, &examiners, &class, 1)?;
    let rule = marks.facts.rule();
    let (student, row) = &mut marks.rows[0];
    for (at, mark) in row.iter_mut().enumerate() {
        assignment.weigh(at, mark);
    }
    let decisions = Decisions::none(row.len());
    let total = Total::of(&assignment, student, decisions, &Vec::from_iter(row.iter().map(Mark::score)));
    let marked = Marked { assignment: &assignment, marks: row, total: &total, rule: &rule };
    let written = match &public {
        Some(public) => results::withheld(public, Some(&marked)),
        None => results::of(&marked),
    };
    files::write_json(path, &written)?;
    let lines = entries.iter().zip(row.iter()).flat_map(|(entry, mark)| for_staff(entry.name(), mark));
    Ok(Announcement { lines: lines.collect(), exit: Exit::differs_if(written["score"].is_null()) })
}

/// Only staff see what is printed.
fn for_staff(exercise: &str, mark: &Mark) -> Vec<String> {
    let mut lines = vec![format!("{exercise}: {}: {}", mark.status().name(), mark.note())];
    for case in mark.all_parts().iter().flat_map(|part| part.cases).filter(|case| case.hidden) {
        let result = if case.passed { "passed" } else { "failed" };
        lines.push(format!("hidden case {}: {result}", visible::line(&format!("{}::{}", case.table, case.id))));
    }
    lines.extend(mark.note_of_edits().map(|edits| format!("note: {edits}")));
    lines
}
