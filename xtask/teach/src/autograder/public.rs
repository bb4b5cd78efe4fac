//! What a student is shown at once.
//!
//! It comes from a run of its own, before any hidden case or the repair meets their work, so it cannot carry a hidden
//! input.

use anyhow::{Result, ensure};
use casebook_course::tree::Tree;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::{Exercise, Scope, Slot, Verdicts};
use casebook_engine::report::{self, diagnosis, errors, failure, visible};
use casebook_engine::runner::Purpose;
use casebook_engine::table::HandedIn;
use casebook_engine::words::counted;

use crate::intake::{self, Class, Found, OwnTable};
use crate::marking::{self, Assessment, Examiner, Grader};
use crate::sandbox::builder::CellBuilder;

const MOST_FAILURES_SHOWN: usize = 20;

#[derive(Default)]
pub(crate) struct PublicRun {
    pub(crate) feedback: String,
    /// Each public case has its name, and whether it passed.
    pub cases: Vec<(String, bool)>,
}

impl PublicRun {
    /// Runs each exercise's public cases. An error is the grader's failure.
    pub(crate) fn of_all(grader: &Grader, examiners: &[Examiner], class: &Class) -> Result<Self> {
        let is_alone = examiners.len() == 1;
        let mut feedback = Vec::new();
        let mut cases = Vec::new();
        for examiner in examiners {
            let run = Self::of(grader, examiner, class, is_alone)?;
            let name = examiner.entry.name();
            feedback.push(under_its_name(name, &run.feedback, is_alone));
            cases.extend(run.cases.into_iter().map(|(case, passed)| (case_in(name, &case, is_alone), passed)));
        }
        Ok(Self { feedback: feedback.join("\n\n"), cases })
    }

    fn of(grader: &Grader, examiner: &Examiner, class: &Class, is_alone: bool) -> Result<Self> {
        let exercise = examiner.exercise();
        let homes: Vec<_> = grader.course.entries.iter().map(|entry| entry.home.clone()).collect();
        let to_find = marking::exercise_to_find(grader.course, examiner, &homes, is_alone)?;
        let handed = intake::handed_in(class, &class.students[0], &[to_find]).remove(0);
        let mut run = match &handed.found {
            _ if exercise.is_testing_alone() => Self::default(),
            Found::Work(work) => Self::of_work(grader, examiner, work)?,
            Found::Missing(reason) => Self::saying(Assessment::missing(reason).feedback),
            Found::Unclear(reason) => Self::saying(unclear(reason)),
        };
        if let Some(table) = &handed.own_table {
            run.feedback = format!("{}\n\n{}", run.feedback.trim_end(), own_cases(exercise, table));
        }
        run.feedback = report::plain(run.feedback.trim());
        Ok(run)
    }

    fn saying(feedback: String) -> Self {
        Self { feedback, cases: Vec::new() }
    }

    fn of_work(grader: &Grader, examiner: &Examiner, work: &Tree) -> Result<Self> {
        let Grader { built, sandbox, .. } = grader;
        let builder = CellBuilder::new(sandbox, built.recipe(examiner.entry)?)?;
        let runnable = match builder.build(&[&examiner.student_sources.provided, work])? {
            Ok(runnable) => runnable.with_tests(examiner.student_sources.tests.clone()),
            Err(errors) => {
                let Assessment { is_unclear, note, feedback, .. } =
                    Assessment::compile_error(&errors, &examiner.entry.home);
                return Ok(Self::saying(if is_unclear { unclear(&note) } else { feedback }));
            }
        };
        let exercise = examiner.exercise();
        // These are the calls that the student's own tests make.
        let submission = runnable.runner(Purpose::Feedback);
        let checker = built.require_ready(examiner.entry)?.runnable.runner(Purpose::Feedback);
        let mut verdicts = Verdicts::new();
        let mut failures = Vec::new();
        let mut cases = Vec::new();
        for slot @ Slot { at, .. } in exercise.slots_of(exercise.repaired(), Scope::Public) {
            let case = exercise.case(at);
            let calls = marking::calls(&submission, REPAIRED, &exercise.table(at).function, case)?;
            let seen = checker.assess(REPAIRED, case, calls)?;
            ensure!(!seen.verdict.is_undecided(), "{}", failure::account(exercise, slot, &seen));
            if !seen.verdict.passed() && failures.len() < MOST_FAILURES_SHOWN {
                let obstacle = seen.call.obstacle.as_ref().map(|obstacle| {
                    let advice = format!("it failed after {obstacle}, so this submission gets no mark; submit again");
                    failure::field("note", &visible::line(&advice))
                });
                let account = failure::account(exercise, slot, &seen);
                failures.push(format!("\n{account}{}{}", obstacle.unwrap_or_default(), failure::hint(case)));
            }
            cases.push((exercise.case_name(at), seen.verdict.passed()));
            verdicts.insert(slot, seen.verdict);
        }
        let hidden = exercise.cases(Scope::All).len() - cases.len();
        let summary = diagnosis::of_public_cases(exercise, &verdicts, hidden).unwrap_or_default();
        Ok(Self { feedback: summary + &failures.concat(), cases })
    }
}

/// Among several exercises, each one's text stands under a heading.
pub(crate) fn under_its_name(exercise: &str, text: &str, is_alone: bool) -> String {
    if is_alone { text.to_owned() } else { format!("== {exercise} ==\n{}", text.trim_end()) }
}

pub(crate) fn case_in(exercise: &str, case: &str, is_alone: bool) -> String {
    if is_alone { case.to_owned() } else { format!("{exercise}::{case}") }
}

/// Says whether the mark rests on anything that students may not see yet. A table of their own cases is such a thing.
pub(crate) fn has_secrets(exercise: &Exercise) -> bool {
    exercise.tables.iter().any(|table| table.hidden || table.own.is_some())
}

pub(crate) fn unclear(reason: &str) -> String {
    format!("Nothing was graded: {}. Submit again.", visible::lines(reason))
}

/// Says only what can be told by reading the table.
fn own_cases(exercise: &Exercise, table: &OwnTable) -> String {
    let handed = match table {
        OwnTable::Bytes(bytes) => HandedIn::read(&exercise.home, &exercise.tables, bytes),
        OwnTable::Missing(reason) => return format!("your cases: {}", visible::lines(reason)),
        OwnTable::Unclear(reason) => return unclear(reason),
    };
    let HandedIn { table, invalid_cases } = match handed {
        Ok(handed) => handed,
        Err(error) => return format!("your cases: they could not be read\n{}", errors::one(&error)),
    };
    let mut out = format!("your cases: {} could be read.\n", counted(table.cases.len(), "case"));
    if let Some(own) = table.own.filter(|own| !own.left_out.is_empty()) {
        out += &format!("  Only the first {} count.\n", own.max_cases);
    }
    out.extend(
        invalid_cases
            .iter()
            .map(|invalid| format!("\n{}\nThat case is invalid.\n", errors::one(&invalid.error).trim_end())),
    );
    out
}
