//! Tries each worked repair as `grade` will, so that its author learns of a failure before any deadline.

use anyhow::Result;
use casebook_course::course::{Course, Entry};
use casebook_course::{parallel, progress};

use crate::marking::{Examiner, Grader, Scale, Scoring};
use crate::sandbox::Isolation;
use crate::sandbox::settings::SandboxSettings;

/// Gives a note if this machine cannot try them.
pub(crate) fn prove(course: &Course, entries: &[&Entry], settings: &SandboxSettings) -> Result<Option<String>> {
    let untried = |cause: &str| {
        let remedy = "run `handout` once where you will grade";
        Ok(Some(format!("the worked repairs could not be tried in the sandbox ({cause}); {remedy}")))
    };
    let sandbox = match settings.sandbox(course, &[]) {
        Ok(sandbox) if sandbox.isolation == Isolation::None => return untried("you gave `--no-sandbox`"),
        Ok(sandbox) => sandbox,
        // The remedy after the semicolon is one for `grade`.
        Err(error) => return untried(error.to_string().split("; `--no-sandbox`").next().unwrap_or_default()),
    };
    let grader = Grader::new(course, entries, sandbox, Scale { scoring: Scoring::Cases, max_score: 100.0 })?;
    let bar = progress::bar("trying in the sandbox", entries.len());
    let results = parallel::map(entries, settings.jobs(), |entry| {
        let exercise = grader.built.require_ready(entry)?.exercise;
        let has_points = exercise.tables.iter().flat_map(|table| &table.cases).any(|case| case.points > 0.0);
        // An exercise without points is practice, which `grade` does not take.
        if has_points || exercise.is_testing_alone() {
            Examiner::prepare(&grader, entry)?.prove()?;
        }
        bar.inc(1);
        Ok(())
    });
    let proven: Result<()> = results.into_iter().collect();
    proven.map(|()| None)
}
