//! Turns what a submission did on each case into its assessment.

use std::collections::BTreeSet;

use casebook_course::json::Json;
use casebook_course::record;
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::diagnosis::{self, Diagnosis};
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::exercise::{CaseRef, Exercise, Scope, Slot, Verdicts};
use casebook_engine::hash;
use casebook_engine::outcome::Outcome;
use casebook_engine::report::notes::Notes;
use casebook_engine::report::{self, failure};
use casebook_engine::runner::Observation;
use casebook_engine::table::Kind;
use casebook_engine::text::boundary_before;
use casebook_engine::value::Value;

use super::assessment::{Assessment, LONGEST_KEPT_OUTCOME, WrongOutcomes};
use super::failures::{self, Failures};
use super::{CaseResult, HiddenFailures, Scoring, Status, rules, whole_tables};

/// Takes a submission's observations one at a time, since each may be large.
pub(crate) struct Assessor<'a> {
    exercise: &'a Exercise,
    scoring: Scoring,
    verdicts: Verdicts,
    cases: Vec<CaseResult>,
    public_failures: Failures,
    hidden_failures: HiddenFailures,
    notes: Notes,
    example: Option<String>,
    /// These are the first errors of a public file of tests.
    compile_errors: Option<Diagnostics>,
    has_any_case_compiled: bool,
    /// This is the first failure that had something in its way, and what that was.
    obstacle: Option<(CaseRef, String)>,
}

impl<'a> Assessor<'a> {
    pub(crate) fn new(exercise: &'a Exercise, scoring: Scoring) -> Self {
        Self {
            exercise,
            scoring,
            verdicts: Verdicts::new(),
            cases: Vec::new(),
            public_failures: Failures::default(),
            hidden_failures: HiddenFailures::default(),
            notes: Notes::default(),
            example: None,
            compile_errors: None,
            has_any_case_compiled: false,
            obstacle: None,
        }
    }

    pub(crate) fn add(&mut self, at: CaseRef, observation: &Observation) {
        let exercise = self.exercise;
        let passed = observation.verdict.passed();
        let table = exercise.table(at);
        let case = exercise.case(at);
        let slot = Slot { implementation: exercise.repaired(), at };
        let account = || report::plain(&failure::account(exercise, slot, observation));
        let outcome = &observation.call.outcome;
        if !passed && !table.hidden {
            self.public_failures.add(case, failures::cause(case, outcome), || account() + &failure::hint(case));
        }
        if !table.hidden {
            self.notes.add(observation);
        }
        if !passed && table.hidden {
            self.hidden_failures.add(case, outcome, account);
        }
        match &observation.call.outcome {
            Outcome::DoesNotCompile(errors) if !table.hidden => {
                self.compile_errors.get_or_insert_with(|| errors.clone());
            }
            Outcome::DoesNotCompile(_) => {}
            // A rule only reads the code.
            _ => self.has_any_case_compiled |= case.kind != Kind::Rule,
        }
        if let Some(obstacle) = observation.call.obstacle.as_ref().filter(|_| !passed) {
            self.obstacle.get_or_insert_with(|| (at, obstacle.clone()));
        }
        if !passed && self.example.is_none() {
            self.example = self.public_failures.accounts().next().cloned().or_else(|| Some(account()));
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
            is_a_rule: case.kind == Kind::Rule,
            is_gate: case.is_gate,
            whole_table: None,
            earned: self.scoring.earned(case.points, candidate_passed, passed),
            actual,
        });
        self.verdicts.insert(slot, observation.verdict.clone());
    }

    /// Every case has to have been added by now, and each has to have been decided.
    pub(crate) fn finish(mut self) -> Assessment {
        let exercise = self.exercise;
        let Some((at, obstacle)) = self.obstacle.take() else { return self.scored() };
        let note = format!("{} failed after {obstacle}", exercise.case_name(at));
        self.scored().in_review(&note, exercise.table(at).hidden)
    }

    fn scored(mut self) -> Assessment {
        if let Some(errors) = self.compile_errors.as_ref().filter(|_| !self.has_any_case_compiled) {
            return Assessment::compile_error(errors, &self.exercise.home);
        }
        let whole_tables = self.exercise.tables.iter().filter(|table| table.is_all_or_nothing);
        let lost_tables = whole_tables
            .filter_map(|table| whole_tables::count_as_one(&table.name, &mut self.cases, self.scoring))
            .collect();
        let share = rules::share(&mut self.cases, self.scoring);
        let feedback = self.feedback(lost_tables);
        let wrong_outcomes = self.example.take().map(|example| self.wrong_outcomes(example));
        self.hidden_failures.sentence =
            wrong_outcomes.as_ref().and_then(|it| it.sentence.clone()).filter(|it| !feedback.contains(it));

        if let Some(mistake) = wrong_outcomes.as_ref().and_then(|it| it.sentence.as_ref()) {
            self.hidden_failures.all.put_down_to(mistake);
            // The sentence may tell of hidden cases, unless the public ones have already led to it.
            if feedback.contains(mistake) {
                self.public_failures.put_down_to(mistake);
            }
        }
        Assessment {
            is_unclear: false,
            failures: self.public_failures,
            status: Status::Graded,
            share: Some(share),
            note: String::new(),
            feedback: report::plain(&feedback),
            hidden_failures: self.hidden_failures,
            warnings: String::new(),
            cases: self.cases,
            wrong_outcomes,
            built: None,
        }
    }

    /// `lost_tables` has a line for each all-or-nothing table that failed.
    fn feedback(&self, lost_tables: BTreeSet<String>) -> String {
        let hidden: Vec<_> = self.cases.iter().filter(|case| case.hidden).collect();
        let mut feedback =
            report::diagnosis::of_public_cases(self.exercise, &self.verdicts, hidden.len()).unwrap_or_default();
        if !hidden.is_empty() {
            let passed = hidden.iter().filter(|case| case.passed).count();
            feedback += &format!("  {passed}/{} hidden cases pass.\n", hidden.len());
        }
        feedback.extend(lost_tables);
        feedback += &rules::told(&self.cases);
        feedback += &self.notes.render();

        feedback
    }

    fn wrong_outcomes(&self, example: String) -> WrongOutcomes {
        let exercise = self.exercise;
        let decided = diagnosis::decided(exercise, &self.verdicts, Scope::All).unwrap_or_default();
        let like = match Diagnosis::of(exercise, &decided) {
            Diagnosis::OriginalBug => Some(CANDIDATE.to_owned()),
            Diagnosis::NearMiss(name) => Some(name),
            _ => None,
        };
        let wrong = self.cases.iter().map(|case| if case.passed { String::new() } else { case.actual.0.to_string() });
        let key = like.clone().unwrap_or_else(|| hash::sha256(wrong.collect::<Vec<_>>().join("\n").as_bytes()));
        let sentence = like.as_deref().and_then(|name| exercise.mistake_sentence(name)).cloned();
        WrongOutcomes { key, like, sentence, example }
    }
}
