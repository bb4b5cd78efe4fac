//! Shows that a submission does not pass its tests by reading what they expect.
//!
//! A test and the code that it calls can open the same files. So the tests are run once more, with a line put in front
//! of every file of data. That spoils an honest answer. Code that copies the expected file follows it, and still passes.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use casebook_course::tree::Tree;
use casebook_engine::exercise::{CaseRef, Exercise, Scope};
use casebook_engine::outcome::Outcome;
use casebook_engine::runner::Purpose;
use casebook_engine::table::Kind;
use casebook_engine::workers::Runnable;

use super::controls::{Objection, outcome_of};
use crate::languages::StudentSources;

const ADDED_LINE: &[u8] = b"7 spoilt\n";

pub(crate) struct DataControls {
    /// Each file of tests has its sources here, with the spoilt data.
    files: Arc<BTreeMap<String, Tree>>,
    /// The worked repair fails these tests on that data.
    tests: Vec<CaseRef>,
}

/// Gives the data that a file of tests with these sources can read.
fn data_of<'a>(
    exercise: &'a Exercise,
    student_sources: &'a StudentSources,
    sources: &'a Tree,
) -> impl Iterator<Item = (&'a String, &'a Vec<u8>)> {
    let extension = exercise.home.conventions.extension;
    student_sources.provided.iter().chain(sources).filter(move |(path, _)| !path.ends_with(extension))
}

impl DataControls {
    pub(crate) fn are_needed(exercise: &Exercise, student_sources: &StudentSources) -> bool {
        student_sources.tests.values().any(|sources| data_of(exercise, student_sources, sources).next().is_some())
    }

    pub(crate) fn find(exercise: &Exercise, student_sources: &StudentSources, repair: Runnable) -> Result<Self> {
        let mut files = BTreeMap::new();
        for (file, sources) in student_sources.tests.iter() {
            let data = data_of(exercise, student_sources, sources);
            let spoilt = data.map(|(path, bytes)| (path.clone(), [ADDED_LINE, bytes].concat()));
            files.insert(file.clone(), sources.clone().into_iter().chain(spoilt).collect());
        }
        let files = Arc::new(files);
        let runner = repair.with_tests(files.clone()).runner(Purpose::Search);
        let mut tests = Vec::new();
        for test in exercise.cases(Scope::All).into_iter().filter(|at| exercise.case(*at).kind == Kind::Test) {
            if matches!(
                outcome_of(&runner, &exercise.table(test).function, exercise.case(test))?,
                Outcome::Panics { .. } | Outcome::Error(_)
            ) {
                tests.push(test);
            }
        }
        Ok(Self { files, tests })
    }

    /// Looks for a file of tests in which `submission` fails no control. It may pass one by skipping a bad line.
    pub(crate) fn objection(
        &self,
        exercise: &Exercise,
        submission: Runnable,
        earning: &[CaseRef],
    ) -> Result<Option<Objection>> {
        let runner = submission.with_tests(self.files.clone()).runner(Purpose::Search);
        let tests = Vec::from_iter(self.tests.iter().copied().filter(|test| earning.contains(test)));
        let file_of = |test: &CaseRef| &exercise.table(*test).function;
        'files: for of_one_file in tests.chunk_by(|one, other| file_of(one) == file_of(other)) {
            for &test in of_one_file {
                if !matches!(
                    outcome_of(&runner, &exercise.table(test).function, exercise.case(test))?,
                    Outcome::Returns(_)
                ) {
                    continue 'files;
                }
            }
            let table = exercise.table(of_one_file[0]);
            let note = format!("it passes {} even with the data spoilt; it may read what is expected", table.function);
            return Ok(Some(Objection { note, is_about_a_hidden_test: table.hidden }));
        }
        Ok(None)
    }
}
