//! The zip that Gradescope builds its image from: two scripts, and a course of one exercise.

use std::path::Path;

use anyhow::{Context, Result};
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_course::languages::rust::LOCK_FILE;
use casebook_course::tree::{self, Tree};
use casebook_course::{bundle, files};
use casebook_engine::exercise::Scope;
use casebook_engine::home::COURSE_FILE;
use casebook_engine::report::NOTICE;

use super::public::has_secrets;
use super::{Settings, rust_image, time_limit};
use crate::announcement::Announcement;
use crate::embedded::Embedded;
use crate::marking::{Grader, Marker};
use crate::questions;
use crate::sandbox::{Isolation, Sandbox};

/// Tries the worked repair as the container will, and then writes the zip to `out`.
pub fn write_upload(settings: &Settings, out: &Path, tools: Embedded) -> Result<Announcement> {
    let course = Course::here()?;
    course.require_original("autograder")?;
    let entry = course.entry(&settings.exercise)?;
    let scale = settings.scale;
    let sandbox = |isolation| Sandbox::new(isolation, &crate::languages::toolchains(&course)?, &[], &[]);
    // Only the instructor's own code is run here, so a machine without a sandbox will do.
    let sandbox = sandbox(Isolation::Landlock).or_else(|_| sandbox(Isolation::None))?;
    let memory = settings.container_mb;
    let most = settings.memory_for_a_case_mb();
    let grader = Grader { most_memory_mb: Some(most), ..Grader::new(&course, &[entry], sandbox, scale)? };
    let marker = Marker::prepare(&grader, entry)?;
    marker.prove().with_context(|| {
        format!("a trial of grading failed, in which a case got at most {most} MB; see `--container-mb`")
    })?;

    let named = marker.table_hashes.keys().map(String::as_str).chain([COURSE_FILE, LOCK_FILE]);
    let paths = named.map(|path| course.root.join(path));
    let paths = paths.chain(grader.built.all_sources(entry)?).chain(grader.built.shared_sources()?);
    let mut copy = tree::read(&course.root, paths)?;
    copy.extend(questions::asked_by(entry)?.map(|(name, questions)| (entry.path(&name), questions.into())));
    copy.extend(tools.tools().map(|(path, text)| (path.to_owned(), text.into())));
    copy.extend(rust_image::manifests(&course, entry)?);
    let mut upload: Tree = copy.into_iter().map(|(path, bytes)| (format!("course/{path}"), bytes)).collect();

    let flags = format!("--scoring {} --max-score {} --container-mb {memory}", scale.scoring.name(), scale.max_score);
    upload.extend(rust_image::scripts(entry, &marker.toolchain, &flags)?);
    files::write(out, bundle::zipped(&upload)?)?;
    let mut lines = vec![format!(
        "wrote {}. It holds the answers to {}: upload it to Gradescope, and nowhere else",
        files::shown(out),
        entry.name()
    )];
    let exercise = marker.exercise();
    if exercise.cases(Scope::All).into_iter().any(|at| exercise.case(at).limits.memory_mb == most) {
        lines.push(format!(
                "{NOTICE}note{NOTICE:#}: a case gets at most {most} MB, to fit a container of {memory} MB; if you give the autograder more, say so with `--container-mb`"
            ));
    }
    if grader.sandbox.isolation == Isolation::None {
        lines.push(format!(
                "{NOTICE}note{NOTICE:#}: the worked repair could not be tried in the sandbox here; Gradescope tries it there when it builds the autograder"
            ));
    }
    lines.push(time_limit::advice(exercise, has_secrets(exercise)));
    Ok(Announcement { lines, exit: Exit::Done })
}
