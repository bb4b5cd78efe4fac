//! A class as suspects, and what a hunt means for each student.

use std::sync::Arc;

use anyhow::Result;
use casebook_course::parallel;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::runner::Purpose;
use casebook_engine::value::Value;
use serde::Serialize;

use super::confirm::Finding;
use super::confirm::Found;
use super::reference::Reference;
use super::suspect::Suspect;
use super::table::NewCase;
use crate::marking::{Assessment, CaseResult, Marks, Status, rounded};
use casebook_course::json::Json;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum StudentResult {
    Differs,
    /// They differ only on inputs that open questions are about.
    DependsOnAnswer,
    NoDifference,
    FailsCases,
    NotRun,
}

#[derive(Serialize)]
pub struct StudentLine {
    pub student: String,
    pub result: StudentResult,
    /// This is the plainest input that shows their difference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Json>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
}

/// How many students' marks the new cases would change.
pub(crate) struct MarksChanged {
    pub(crate) from_full: usize,
    pub others: usize,
}

pub(crate) struct HuntedClass<'a> {
    marks: &'a Marks<'a>,
    /// There is one for each different submission that meets every case.
    pub(crate) suspects: Vec<Suspect>,
    /// These are the different submissions that fail a case.
    others: Vec<(Suspect, &'a Assessment)>,
    /// Each suspect's sources are one text here.
    pub sources: Vec<String>,
}

impl<'a> HuntedClass<'a> {
    /// `marks` must be of one exercise, from a grader that keeps its runnables.
    pub(crate) fn of(marks: &'a Marks) -> Self {
        let mut distinct: Vec<(Suspect, &Arc<Assessment>)> = Vec::new();
        for (student, _, mark) in marks.all() {
            let Some(built) = mark.assessment.built.as_ref().filter(|_| mark.assessment.status == Status::Graded)
            else {
                continue;
            };
            let names = vec![student.identity.label()];
            match distinct.iter_mut().find(|(_, known)| Arc::ptr_eq(known, &mark.assessment)) {
                Some((suspect, _)) => suspect.names.extend(names),
                None => distinct.push((
                    Suspect {
                        names,
                        runnable: built.runnable.clone(),
                        implementation: REPAIRED.to_owned(),
                        is_known_wrong: false,
                    },
                    &mark.assessment,
                )),
            }
        }
        let mut hunted_class = Self { marks, suspects: Vec::new(), others: Vec::new(), sources: Vec::new() };
        for (suspect, assessment) in distinct {
            if assessment.cases.iter().all(|case| case.passed) {
                let files = assessment.built.iter().flat_map(|built| built.sources.values());
                hunted_class.sources.push(files.map(|bytes| String::from_utf8_lossy(bytes) + "\n").collect());
                hunted_class.suspects.push(suspect);
            } else {
                hunted_class.others.push((suspect, assessment));
            }
        }
        hunted_class
    }

    /// Gives the inputs of the valid cases that the students wrote.
    pub(crate) fn own_inputs(&self) -> Vec<&Value> {
        let cases = self.marks.all().flat_map(|(.., mark)| &mark.own).flat_map(|(_, own)| &own.cases);
        cases
            .filter(|case| case.invalid.is_none() && !case.is_unrun)
            .filter_map(|case| Some(&case.input.as_ref()?.0))
            .collect()
    }

    /// Says whether the grader itself failed on anyone.
    pub(crate) fn has_unmarked(&self) -> bool {
        self.marks.all().any(|(.., mark)| mark.assessment.status == Status::NeedsReview && !mark.assessment.is_unclear)
    }

    pub(crate) fn lines(&self, Found { findings, questions, sweeps }: &Found) -> Vec<StudentLine> {
        let positions = self.suspects.iter().enumerate();
        let positions: HashMap<_, _> =
            positions.flat_map(|(at, it)| it.names.iter().map(move |name| (name, at))).collect();
        let lines = self.marks.all().map(|(student, _, mark)| {
            let student = student.identity.label();
            let suspect = positions.get(&student).copied();
            let catching = findings.iter().filter(|finding| suspect.is_some_and(|it| finding.catches(it)));
            let input =
                catching.min_by_key(|finding| finding.plainness()).map(|it| Json(it.generated.case.input.clone()));
            let (result, note) = match suspect {
                Some(_) if input.is_some() => (StudentResult::Differs, None),
                Some(it) if questions.iter().any(|question| question.suspects.contains(&it)) => {
                    (StudentResult::DependsOnAnswer, None)
                }
                Some(it) if sweeps[it].has_failed => (StudentResult::NotRun, sweeps[it].note.clone()),
                Some(it) => (StudentResult::NoDifference, sweeps[it].note.clone()),
                None if mark.assessment.status == Status::Graded => (StudentResult::FailsCases, None),
                None => (
                    StudentResult::NotRun,
                    Some(format!("{}: {}", mark.assessment.status.name(), mark.assessment.note)),
                ),
            };
            StudentLine { student, result, input, note: note.unwrap_or_default() }
        });
        lines.collect()
    }

    /// Counts the students who would lose full marks by the new cases, and the others whose marks would move.
    pub(crate) fn marks_changed(&self, reference: &Reference, cases: &[NewCase], jobs: usize) -> Result<MarksChanged> {
        let scoring = self.marks.facts.scoring;
        let caught =
            self.suspects.iter().enumerate().filter(|(it, _)| cases.iter().any(|case| case.finding.catches(*it)));
        let others = if cases.is_empty() { &[] } else { &self.others[..] };
        let moved = parallel::map(others, jobs, |(suspect, assessment)| -> Result<usize> {
            let mut results: Vec<_> = assessment.cases.iter().map(CaseResult::for_scoring).collect();
            let before = scoring.share(&results);
            let running = suspect.start(reference, Purpose::Compare);
            for NewCase { finding: Finding { generated, .. }, candidate_passed, .. } in cases {
                results.push((
                    generated.case.points,
                    *candidate_passed,
                    running.on(generated, &generated.case)?.verdict.passed(),
                ));
            }
            let has_moved = rounded(before * 100.0) != rounded(scoring.share(&results) * 100.0);
            Ok(if has_moved { suspect.names.len() } else { 0 })
        });
        Ok(MarksChanged {
            from_full: caught.map(|(_, suspect)| suspect.names.len()).sum(),
            others: moved.into_iter().sum::<Result<_>>()?,
        })
    }
}
