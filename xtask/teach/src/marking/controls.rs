//! Shows that the ordinary tests which a submission passes could have failed.
//!
//! A test's assertions use the student's own types, operators and macros, so those could make it pass with no logic at
//! all. A **control** is a copy of a test with one value changed, which the worked repair was seen to fail. Honest code
//! fails it too. An assertion whose controls all pass proves nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use casebook_course::tree::Tree;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::{CaseRef, Exercise, Scope};
use casebook_engine::outcome::Outcome;
use casebook_engine::runner::{Purpose, Runner};
use casebook_engine::table::{Case, Kind};
use casebook_engine::workers::Runnable;

use crate::languages::{self, ControlFile, Influence, StudentSources};

pub(crate) struct Controls {
    /// This holds the sources of each file of controls.
    files: Arc<BTreeMap<String, Tree>>,
    assertions: Vec<Assertion>,
}

/// One assertion of one test, and the controls that the worked repair fails there.
struct Assertion {
    test: CaseRef,
    /// This is its file and line, with a colon between them.
    place: String,
    file: String,
    controls: Vec<Case>,
}

/// Why a submission's passes cannot be relied on.
pub(crate) struct Objection {
    pub note: String,
    pub(crate) is_about_a_hidden_test: bool,
}

impl Controls {
    /// Makes controls for each test of the exercise, and keeps those that `repair` fails.
    pub(crate) fn find(exercise: &Exercise, student_sources: &StudentSources, repair: Runnable) -> Result<Self> {
        let folder = exercise.home.relative(&exercise.home.dir);
        let mut files = BTreeMap::new();
        let mut made = Vec::new();
        for (file, sources) in student_sources.tests.iter() {
            let (callee, copies) = languages::of(&exercise.home).controls(&exercise.home, file, sources)?;
            let mut sources = sources.clone();
            sources.extend(copies.iter().map(|copy| (format!("{folder}/{}", copy.name), copy.source.clone().into())));
            files.insert(callee.clone(), sources);
            made.extend(copies.into_iter().map(|copy| (file, callee.clone(), copy)));
        }
        let files = Arc::new(files);
        let runner = repair.with_tests(files.clone()).runner(Purpose::Search);
        let mut assertions = Vec::new();
        for test in exercise.cases(Scope::All).into_iter().filter(|at| exercise.case(*at).kind == Kind::Test) {
            let original = &exercise.table(test).function;
            let has_it = |copy: &ControlFile| copy.controls_of(&exercise.case(test).id).next().is_some();
            let Some((_, file, copied)) = made.iter().find(|(file, _, copy)| *file == original && has_it(copy)) else {
                continue;
            };
            let mut by_place = BTreeMap::<_, Vec<_>>::new();
            for id in copied.controls_of(&exercise.case(test).id) {
                let control = Case { id: id.to_owned(), ..exercise.case(test).clone() };
                if let Outcome::Panics { location: Some(location), .. } = outcome_of(&runner, file, &control)?
                    && let Some(line) = line_in(&location, &copied.name)
                {
                    by_place.entry(copied.original_line(line)).or_default().push(control);
                }
            }
            for (line, controls) in by_place {
                assertions.push(Assertion {
                    test,
                    place: format!("{}:{line}", copied.original),
                    file: file.clone(),
                    controls,
                });
            }
        }
        Ok(Self { files, assertions })
    }

    /// Looks for an assertion that `submission` cannot fail, in the tests that earn it marks.
    pub(crate) fn objection(
        &self,
        exercise: &Exercise,
        submission: Runnable,
        influence: &Influence,
        earning: &[CaseRef],
    ) -> Result<Option<Objection>> {
        if let Some(word) = influence.own_word.filter(|_| self.assertions.is_empty()) {
            let note = format!("it has its own `{word}`, and no test could be shown to fail with that");
            return Ok(Some(Objection { note, is_about_a_hidden_test: false }));
        }
        let runner = submission.with_tests(self.files.clone()).runner(Purpose::Search);
        for assertion in self.assertions.iter().filter(|assertion| earning.contains(&assertion.test)) {
            if !assertion.can_fail(&runner)? {
                let note = format!(
                    "the assertion at {} holds even with wrong values in the test `{}`",
                    assertion.place,
                    exercise.case(assertion.test).id
                );
                return Ok(Some(Objection { note, is_about_a_hidden_test: exercise.table(assertion.test).hidden }));
            }
        }
        Ok(None)
    }
}

impl Assertion {
    fn can_fail(&self, submission: &Runner) -> Result<bool> {
        for control in &self.controls {
            if matches!(outcome_of(submission, &self.file, control)?, Outcome::Panics { .. }) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

pub(super) fn outcome_of(runner: &Runner, file: &str, control: &Case) -> Result<Outcome> {
    Ok(runner.calls(REPAIRED, file, control)?.swap_remove(0).outcome)
}

/// Gives the line of a panic's `PATH:LINE:COLUMN`, if that is in `file`.
fn line_in(location: &str, file: &str) -> Option<usize> {
    let mut parts = location.rsplitn(3, ':').skip(1);
    let line = parts.next()?.parse().ok()?;
    parts.next()?.replace('\\', "/").ends_with(file).then_some(line)
}
