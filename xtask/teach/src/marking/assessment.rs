//! What one version of an exercise's `repaired` is worth, whoever handed it in.

use casebook_course::tree::Tree;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::home::Home;
use casebook_engine::report::{self, visible};
use casebook_engine::workers::Runnable;
use serde::{Deserialize, Serialize};

use super::failures::Failures;
use super::{CaseResult, HiddenFailures, Status};

/// A longer outcome is recorded by its start and its hash, and is not cached.
pub(crate) const LONGEST_KEPT_OUTCOME: usize = 256 << 10;

#[derive(Serialize, Deserialize)]
pub struct Assessment {
    pub status: Status,
    /// The share is from 0 to 1. Work that needs review has none.
    pub share: Option<f64>,
    /// Unclear work needs review for a reason that the student can mend.
    pub(crate) is_unclear: bool,
    /// This tells staff why it was not graded.
    pub note: String,
    /// The student reads this. Of the hidden cases it has only counts.
    pub(crate) feedback: String,
    /// These are the public cases that failed.
    pub(crate) failures: Failures,
    pub(crate) hidden_failures: HiddenFailures,
    /// The compiler's warnings on the work, for staff.
    pub(crate) warnings: String,
    pub cases: Vec<CaseResult>,
    /// Work that meets every case has none.
    pub(crate) wrong_outcomes: Option<WrongOutcomes>,
    /// This is kept for a verb that goes on to run the work.
    #[serde(skip)]
    pub(crate) built: Option<BuiltWork>,
}

pub struct BuiltWork {
    pub(crate) runnable: Runnable,
    pub sources: Tree,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WrongOutcomes {
    /// All who have the same wrong outcomes have the same key.
    pub(crate) key: String,
    /// This flawed implementation has those outcomes too.
    pub(crate) like: Option<String>,
    pub(crate) sentence: Option<String>,
    /// The example is the first failure.
    pub(crate) example: String,
}

impl Assessment {
    fn without_cases(status: Status, note: String, feedback: String) -> Self {
        Self {
            status,
            share: (status != Status::NeedsReview).then_some(0.0),
            is_unclear: false,
            note,
            feedback: visible::lines(&feedback),
            failures: Failures::default(),
            hidden_failures: HiddenFailures::default(),
            warnings: String::new(),
            cases: Vec::new(),
            wrong_outcomes: None,
            built: None,
        }
    }

    pub fn missing(reason: &str) -> Self {
        Self::without_cases(Status::Missing, reason.to_owned(), format!("No code was graded: {reason}."))
    }

    pub(crate) fn unclear(reason: &str) -> Self {
        let feedback = format!("This has no mark yet, and staff will look at it: {reason}.");
        Self { is_unclear: true, ..Self::without_cases(Status::NeedsReview, reason.to_owned(), feedback) }
    }

    /// The cause may tell of a hidden case, so the student is not given it.
    pub(crate) fn grader_failed(error: &anyhow::Error) -> Self {
        let feedback = "This has no mark yet: the grader could not finish it, and staff will look at it.".to_owned();
        Self::without_cases(Status::NeedsReview, report::plain(&format!("{error:#}")), feedback)
    }

    /// Keeps what was observed, and takes back the mark. The student is told no `note` that is about a hidden case.
    pub(crate) fn in_review(self, note: &str, is_about_a_hidden_case: bool) -> Self {
        let review =
            if is_about_a_hidden_case { Self::grader_failed(&anyhow::anyhow!("{note}")) } else { Self::unclear(note) };
        Self { cases: self.cases, warnings: self.warnings, ..review }
    }

    pub(crate) fn compile_error(diagnostics: &Diagnostics, home: &Home) -> Self {
        let work = home.conventions.words.work;
        let errors = diagnostics.errors();
        // Files are lost in uploading, and students leave out those that they did not change.
        if let Some(lost) = errors.iter().find(|error| error.is_about_a_missing_file) {
            return Self::unclear(&format!("a part of {work} did not come with it: {}", lost.message));
        }
        let feedback =
            format!("Your {work} does not compile among the files as they were handed out.\n\n{diagnostics}");
        let note = errors.first().map(|first| first.headline()).unwrap_or_default();
        Self::without_cases(Status::CompileError, note, report::plain(&feedback))
    }
}
