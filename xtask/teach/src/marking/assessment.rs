//! What one version of an exercise's `repaired` is worth, whoever handed it in.

use std::collections::BTreeSet;

use casebook_course::json::Json;
use casebook_course::record;
use casebook_course::tree::Tree;
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::diagnosis::{self, Diagnosis};
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::exercise::{CaseRef, Exercise, Scope, Slot, Verdicts};
use casebook_engine::hash;
use casebook_engine::outcome::Outcome;
use casebook_engine::report::{self, failure, visible};
use casebook_engine::runner::Observation;
use casebook_engine::text::boundary_before;
use casebook_engine::value::Value;
use casebook_engine::workers::Runnable;
use serde::{Deserialize, Serialize};

use super::whole_tables::{self, Whole};
use super::{HiddenFailures, Scoring};

const MOST_FAILURES_SHOWN: usize = 20;
/// A longer outcome is recorded by its start and its hash, and is not cached.
pub const LONGEST_KEPT_OUTCOME: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Graded,
    CompileError,
    Missing,
    NeedsReview,
}

impl Status {
    /// As in "12 graded, 1 missing".
    pub fn tally(statuses: impl Iterator<Item = Self> + Clone) -> String {
        let all = [Self::Graded, Self::CompileError, Self::Missing, Self::NeedsReview];
        let counts = all.map(|status| (statuses.clone().filter(|other| *other == status).count(), status.name()));
        let counts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, name)| format!("{count} {name}"));
        counts.collect::<Vec<_>>().join(", ")
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Graded => "graded",
            Self::CompileError => "compile-error",
            Self::Missing => "missing",
            Self::NeedsReview => "needs-review",
        }
    }
}

pub struct Assessment {
    pub status: Status,
    /// From 0 to 1. Work that needs review has none.
    pub share: Option<f64>,
    /// Whether it needs review for a reason that the student can mend.
    pub is_unclear: bool,
    /// For staff: why it was not graded.
    pub note: String,
    /// For the student. Of the hidden cases it has only counts.
    pub feedback: String,
    pub hidden_failures: HiddenFailures,
    pub cases: Vec<CaseResult>,
    /// How it goes wrong, if it does.
    pub pattern: Option<Pattern>,
    /// For a verb that goes on to run it.
    pub built: Option<BuiltWork>,
}

pub struct BuiltWork {
    pub runnable: Runnable,
    pub sources: Tree,
}

#[derive(Serialize)]
pub struct CaseResult {
    pub table: String,
    pub id: String,
    pub hidden: bool,
    pub points: f64,
    pub candidate_passed: bool,
    pub passed: bool,
    /// What counts instead, if its table is all or nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub whole_table: Option<Whole>,
    pub earned: f64,
    pub actual: Json,
}

impl CaseResult {
    /// As [`Scoring::share`] takes it.
    pub fn standing(&self) -> (f64, bool, bool) {
        let own = (self.points, self.candidate_passed, self.passed);
        self.whole_table.map_or(own, |whole| (self.points, whole.candidate_passed, whole.passed))
    }
}

#[derive(Clone, Serialize)]
pub struct Pattern {
    /// The same for all who have the same wrong outcomes.
    pub key: String,
    /// The flawed implementation that has them too.
    pub like: Option<String>,
    pub sentence: Option<String>,
    /// Its first failure.
    pub example: String,
}

impl Assessment {
    fn without_cases(status: Status, note: String, feedback: String) -> Self {
        let share = (status != Status::NeedsReview).then_some(0.0);
        let feedback = visible::lines(&feedback);
        let (cases, hidden_failures) = Default::default();
        Self { status, share, is_unclear: false, note, feedback, hidden_failures, cases, pattern: None, built: None }
    }

    pub fn missing(reason: &str) -> Self {
        Self::without_cases(Status::Missing, reason.to_owned(), format!("No code was graded: {reason}."))
    }

    pub fn unclear(reason: &str) -> Self {
        let feedback = format!("This has no mark yet, and staff will look at it: {reason}.");
        Self { is_unclear: true, ..Self::without_cases(Status::NeedsReview, reason.to_owned(), feedback) }
    }

    /// The cause may tell of a hidden case, so the student is not given it.
    pub fn grader_failed(error: &anyhow::Error) -> Self {
        let feedback = "This has no mark yet: the grader could not finish it, and staff will look at it.".to_owned();
        Self::without_cases(Status::NeedsReview, report::plain(&format!("{error:#}")), feedback)
    }

    /// Keeps what was observed, and takes back the mark. The student is told no `note` that is about a hidden case.
    pub fn in_review(self, note: &str, is_about_a_hidden_case: bool) -> Self {
        let review =
            if is_about_a_hidden_case { Self::grader_failed(&anyhow::anyhow!("{note}")) } else { Self::unclear(note) };
        Self { cases: self.cases, ..review }
    }

    pub fn compile_error(diagnostics: &Diagnostics) -> Self {
        let errors = diagnostics.errors();
        // Files are lost in uploading, and students leave out those that they did not change.
        if let Some(lost) = errors.iter().find(|error| error.is_about_a_missing_file) {
            return Self::unclear(&format!("a part of `{REPAIRED}` did not come with it: {}", lost.message));
        }
        let feedback =
            format!("Your `repaired` does not compile among the files as they were handed out.\n\n{diagnostics}");
        let note = errors.first().map(|first| first.headline()).unwrap_or_default();
        Self::without_cases(Status::CompileError, note, report::plain(&feedback))
    }

    /// Whether a faster machine might have given it more.
    pub fn rests_on_a_timeout(&self) -> bool {
        let counts = |case: &&CaseResult| case.points > 0.0 || case.whole_table.is_some();
        self.cases.iter().filter(counts).any(|case| case.actual.0 == Outcome::Timeout.to_value())
    }
}

/// Takes a submission's observations one at a time, since each may be large.
pub struct Assessor<'a> {
    exercise: &'a Exercise,
    scoring: Scoring,
    verdicts: Verdicts,
    cases: Vec<CaseResult>,
    public_failures: Vec<String>,
    hidden_failures: HiddenFailures,
    example: Option<String>,
    /// The first errors of a public file of tests, and whether any case has compiled.
    compiled: (Option<Diagnostics>, bool),
    /// The first failure that had something in its way, and what that was.
    obstacle: Option<(CaseRef, String)>,
}

impl<'a> Assessor<'a> {
    pub fn new(exercise: &'a Exercise, scoring: Scoring) -> Self {
        Self {
            exercise,
            scoring,
            verdicts: Verdicts::new(),
            cases: Vec::new(),
            public_failures: Vec::new(),
            hidden_failures: HiddenFailures::default(),
            example: None,
            compiled: (None, false),
            obstacle: None,
        }
    }

    pub fn add(&mut self, at: CaseRef, observation: &Observation) {
        let exercise = self.exercise;
        let passed = observation.verdict.passed();
        let table = exercise.table(at);
        let case = exercise.case(at);
        let slot = Slot { implementation: exercise.repaired(), at };
        let account = || report::plain(&failure::account(exercise, slot, observation));
        if !passed && !table.hidden && self.public_failures.len() < MOST_FAILURES_SHOWN {
            self.public_failures.push(account() + &failure::hint(case));
        }
        if !passed && table.hidden {
            self.hidden_failures.add(case, account);
        }
        match &observation.call.outcome {
            Outcome::DoesNotCompile(errors) if !table.hidden => {
                _ = self.compiled.0.get_or_insert_with(|| errors.clone())
            }
            outcome => self.compiled.1 |= !matches!(outcome, Outcome::DoesNotCompile(_)),
        }
        if let Some(obstacle) = observation.call.obstacle.as_ref().filter(|_| !passed) {
            self.obstacle.get_or_insert_with(|| (at, obstacle.clone()));
        }
        if !passed && self.example.is_none() {
            self.example = self.public_failures.first().cloned().or_else(|| Some(account()));
        }
        let mut actual = record::actual(&observation.call.outcome, &case.rules);
        let written = actual.0.to_string();
        if written.len() > LONGEST_KEPT_OUTCOME {
            let start = &written[..boundary_before(&written, 1000)];
            let hash = hash::sha256(written.as_bytes());
            actual = Json(Value::object([("starts", start.into()), ("sha256", hash.as_str().into())]));
        }
        // The instructor's own run has just shown that the candidate fails exactly where it is pinned.
        let candidate_passed = case.pin(CANDIDATE).is_none();
        self.cases.push(CaseResult {
            table: table.name.clone(),
            id: case.id.clone(),
            hidden: table.hidden,
            points: case.points,
            candidate_passed,
            passed,
            whole_table: None,
            earned: self.scoring.earned(case.points, candidate_passed, passed),
            actual,
        });
        self.verdicts.insert(slot, observation.verdict.clone());
    }

    /// Once every case is added, and each was decided.
    pub fn finish(mut self) -> Assessment {
        let exercise = self.exercise;
        let Some((at, obstacle)) = self.obstacle.take() else { return self.scored() };
        let note = format!("{} failed after {obstacle}", exercise.case_name(at));
        self.scored().in_review(&note, exercise.table(at).hidden)
    }

    fn scored(self) -> Assessment {
        let Self {
            exercise,
            scoring,
            verdicts,
            mut cases,
            public_failures,
            mut hidden_failures,
            example,
            compiled,
            ..
        } = self;
        if let (Some(errors), false) = compiled {
            return Assessment::compile_error(&errors);
        }
        let whole = exercise.tables.iter().filter(|table| table.is_all_or_nothing);
        let lost: BTreeSet<_> =
            whole.filter_map(|it| whole_tables::count_as_one(&it.name, &mut cases, scoring)).collect();
        let hidden: Vec<_> = cases.iter().filter(|case| case.hidden).collect();
        let mut feedback = report::diagnosis::of_public_cases(exercise, &verdicts, hidden.len()).unwrap_or_default();
        if !hidden.is_empty() {
            let passed = hidden.iter().filter(|case| case.passed).count();
            feedback += &format!("  {passed}/{} hidden cases pass.\n", hidden.len());
        }
        feedback.extend(lost);
        public_failures.iter().for_each(|failure| feedback += &format!("\n{failure}"));
        let pattern = example.map(|example| {
            let decided = diagnosis::decided(exercise, &verdicts, Scope::All).unwrap_or_default();
            let like = match Diagnosis::of(exercise, &decided) {
                Diagnosis::OriginalBug => Some(CANDIDATE.to_owned()),
                Diagnosis::NearMiss(name) => Some(name),
                _ => None,
            };
            let wrong = cases.iter().map(|case| if case.passed { String::new() } else { case.actual.0.to_string() });
            let key = like.clone().unwrap_or_else(|| hash::sha256(wrong.collect::<Vec<_>>().join("\n").as_bytes()));
            let sentence = like.as_deref().and_then(|name| exercise.sentence(name)).cloned();
            Pattern { key, like, sentence, example }
        });
        hidden_failures.sentence =
            pattern.as_ref().and_then(|it| it.sentence.clone()).filter(|it| !feedback.contains(it));
        let share = Some(scoring.share(&cases.iter().map(CaseResult::standing).collect::<Vec<_>>()));
        Assessment {
            is_unclear: false,
            status: Status::Graded,
            share,
            note: String::new(),
            feedback: report::plain(&feedback),
            hidden_failures,
            cases,
            pattern,
            built: None,
        }
    }
}
