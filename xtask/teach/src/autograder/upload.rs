//! The zip that Gradescope builds its image from: two scripts, and a course of only the graded exercises.

use std::path::Path;

use anyhow::{Context, Result};
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_course::tree::{self, Tree};
use casebook_course::{bundle, files};

use casebook_engine::home::COURSE_FILE;
use casebook_engine::report::{NOTICE, visible};

use super::public::has_secrets;
use super::settings::ASSIGNMENT_FILE;
use super::{Settings, Subject, image, time_limit};
use crate::announcement::Announcement;
use crate::embedded::Embedded;
use crate::gradebooks::assignment::Assignment;
use crate::marking::{Examiner, Grader, rounded};
use crate::questions;
use crate::sandbox::{Isolation, Sandbox};

/// Tries the worked repairs as the container will, and then writes the zip to `out`.
pub fn write_upload(settings: &Settings, out: &Path, tools: Embedded) -> Result<Announcement> {
    let course = Course::here()?;
    course.require_original("autograder")?;
    let (assignment, entries) = settings.assignment(&course)?;
    let sandbox = |isolation| Sandbox::new(isolation, &crate::languages::toolchains(&course)?, &[], &[]);
    // Only the instructor's own code is run here, so a machine without a sandbox will do.
    let sandbox = sandbox(Isolation::Landlock).or_else(|_| sandbox(Isolation::None))?;
    let most = settings.memory_for_a_case_mb();
    let grader = Grader { most_memory_mb: Some(most), ..Grader::new(&course, &entries, sandbox, settings.scale)? };
    let examiners = entries.iter().map(|entry| Examiner::prepare(&grader, entry)).collect::<Result<Vec<_>>>()?;
    examiners.iter().try_for_each(Examiner::prove).with_context(|| {
        format!("a trial of grading failed, in which a case got at most {most} MB; see `--container-mb`")
    })?;

    let mut copy = copy_of_the_course(&grader, &examiners)?;
    copy.extend(tools.tools().map(|(path, text)| (path.to_owned(), text.into())));
    copy.extend(image::manifests(&course, &entries, &grader.built, tools)?);
    if let Subject::Assignment(path) = &settings.subject {
        copy.insert(ASSIGNMENT_FILE.to_owned(), files::read(path)?);
    }
    let mut upload: Tree = copy.into_iter().map(|(path, bytes)| (format!("course/{path}"), bytes)).collect();
    upload.extend(image::scripts(&entries, &settings.flags(&entries))?);
    files::write(out, bundle::zipped(&upload)?)?;

    let names = assignment.exercises().join(", ");
    let mut lines = vec![format!(
        "wrote {}. It holds the answers to {names}: upload it to Gradescope, and nowhere else",
        files::shown(out)
    )];
    let notes = notes(settings, &assignment, &grader, &examiners)?;
    lines.extend(notes.iter().map(|note| format!("{NOTICE}note{NOTICE:#}: {note}")));
    if matches!(settings.subject, Subject::Assignment(_)) {
        let points: f64 = assignment.parts.iter().filter(|part| !part.is_by_hand).map(|part| part.max_score).sum();
        lines.push(format!("set the autograder's points to {}", rounded(points)));
    }
    let exercises: Vec<_> = examiners.iter().map(Examiner::exercise).collect();
    lines.push(time_limit::advice(&exercises, exercises.iter().any(|exercise| has_secrets(exercise))));
    Ok(Announcement { lines, exit: Exit::Done })
}

fn copy_of_the_course(grader: &Grader, examiners: &[Examiner]) -> Result<Tree> {
    let root = &grader.course.root;
    let mut copy = tree::read(root, [root.join(COURSE_FILE)].into_iter().chain(grader.built.shared_sources()?))?;
    for Examiner { entry, table_hashes, .. } in examiners {
        let tables = table_hashes.keys().map(|path| root.join(path));
        copy.extend(tree::read(root, tables.chain(grader.built.all_sources(entry)?))?);
        copy.extend(questions::asked_by(entry)?.map(|(name, questions)| (entry.path(&name), questions.into())));
    }
    Ok(copy)
}

fn notes(settings: &Settings, assignment: &Assignment, grader: &Grader, examiners: &[Examiner]) -> Result<Vec<String>> {
    let most = settings.memory_for_a_case_mb();
    let memory = settings.container_mb;
    let mut notes = Vec::new();
    let mut cases = examiners.iter().flat_map(|examiner| &examiner.exercise().tables).flat_map(|table| &table.cases);
    if cases.any(|case| case.limits.memory_mb == most) {
        notes.push(format!(
            "a case gets at most {most} MB, to fit a container of {memory} MB; if you give the autograder more, say so with `--container-mb`"
        ));
    }
    if grader.sandbox.isolation == Isolation::None {
        notes.push("the worked repair could not be tried in the sandbox here; Gradescope tries it there when it builds the autograder".to_owned());
    }
    for Examiner { entry, .. } in examiners {
        if grader.built.recipe(entry)?.permissions().loopback {
            notes.push(format!(
                "{} needs a network namespace for each case; if the container gives none, its build fails and says so",
                entry.name()
            ));
        }
    }
    for part in assignment.parts.iter().filter(|part| part.is_by_hand) {
        let late = if assignment.late.is_some() { ", and lateness does not lower it" } else { "" };
        notes.push(format!(
            "`{}` is marked by hand: add it to Gradescope's outline, with {} points{late}",
            visible::line(&part.name),
            part.max_score
        ));
    }
    Ok(notes)
}
