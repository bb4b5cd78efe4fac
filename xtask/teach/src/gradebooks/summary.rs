//! Every mark in a line: `results.json` for the next run, and `grades.csv` for people.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use casebook_course::files;
use casebook_engine::report::visible;
use serde::{Deserialize, Serialize};

use super::assignment::{Assignment, AssignmentPart};
use super::total::Total;
use crate::formats::sheet::inert;
use crate::marking::{Mark, Marks, Scoring, Status};
use crate::sandbox::Isolation;

const FORMAT: u32 = 1;
pub(crate) const NOT_MARKED: &str = "not marked yet";

#[derive(Serialize, Deserialize)]
pub struct Summary {
    format: u32,
    pub exercises: Vec<String>,
    pub scoring: Scoring,
    /// Each exercise is out of this, if there are no `parts`. Otherwise the first is.
    max_score: f64,
    #[serde(default)]
    parts: Vec<AssignmentPart>,
    /// This column of the gradebook was filled.
    #[serde(default)]
    pub column: Option<String>,
    sandbox: Isolation,
    pub marks: Vec<MarkLine>,
    /// The keys are the students' labels.
    #[serde(default)]
    totals: BTreeMap<String, Option<f64>>,
}

#[derive(Serialize, Deserialize)]
pub struct MarkLine {
    pub student: String,
    pub exercise: String,
    pub status: Status,
    score: Option<f64>,
    late: bool,
    pub note: String,
}

/// How one run differs from the one before it.
pub struct Differences {
    /// There is a line for each mark that is not what it was, but for staff's first marks.
    pub marks: Vec<String>,
    /// There is a line for each total that changed though its marks did not.
    pub totals: Vec<String>,
}

impl MarkLine {
    fn shown(&self) -> String {
        match (self.status, self.score) {
            (Status::Graded, Some(score)) => score.to_string(),
            (status, Some(score)) if score > 0.0 => format!("{score} ({})", status.name()),
            (status, _) => status.name().to_owned(),
        }
    }
}

impl Summary {
    pub fn of(assignment: &Assignment, marks: &Marks, totals: &[Total], column: Option<String>) -> Self {
        let parts = &assignment.parts;
        let mut lines = Vec::new();
        for ((student, row), total) in marks.rows.iter().zip(totals) {
            for (at, (part, score)) in parts.iter().zip(&total.scores).enumerate() {
                let (status, note) = match (row.get(at), score) {
                    (Some(mark), _) => (mark.status(), note(mark)),
                    (None, Some(_)) => {
                        (Status::Graded, total.decisions.parts[at].note_of_markers().unwrap_or_default())
                    }
                    (None, None) => (
                        Status::NeedsReview,
                        total.decisions.parts[at].dispute.clone().unwrap_or(NOT_MARKED.to_owned()),
                    ),
                };
                let student = student.identity.label();
                let exercise = part.name.clone();
                lines.push(MarkLine { student, exercise, status, score: *score, late: total.lateness.is_late(), note });
            }
        }
        Self {
            format: FORMAT,
            exercises: assignment.exercises().into_iter().map(str::to_owned).collect(),
            scoring: marks.facts.scoring,
            max_score: parts[0].max_score,
            parts: parts.clone(),
            column,
            sandbox: marks.facts.isolation,
            marks: lines,
            totals: totals.iter().map(|it| (it.student.identity.label(), it.total)).collect(),
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        files::read_stored(path, "a summary of marks", FORMAT)
    }

    pub fn parts(&self) -> Vec<AssignmentPart> {
        let names: Vec<_> = self.exercises.iter().map(String::as_str).collect();
        if self.parts.is_empty() { Assignment::of_equal(&names, self.max_score).parts } else { self.parts.clone() }
    }

    pub(crate) fn as_csv(&self) -> Result<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(["student", "exercise", "status", "score", "max_score", "late", "sandbox", "note"])?;
        let sandbox = if self.sandbox == Isolation::None { "none" } else { "yes" };
        for (MarkLine { student, exercise, status, score, late, note }, part) in
            self.marks.iter().zip(self.parts.iter().cycle())
        {
            let score = score.map(|score| score.to_string()).unwrap_or_default();
            let most = part.max_score.to_string();
            let late = if *late { "late" } else { "" };
            csv.write_record([
                &inert(student),
                &inert(exercise),
                status.name(),
                &score,
                &most,
                late,
                sandbox,
                &inert(note),
            ])?;
        }
        Ok(csv.into_inner()?)
    }

    pub(crate) fn outdates(&self, earlier: &Self) -> bool {
        !self.changes_since(earlier).marks.is_empty() || (!earlier.totals.is_empty() && self.totals != earlier.totals)
    }

    pub(crate) fn changes_since(&self, earlier: &Self) -> Differences {
        let mut both = BTreeMap::<_, [Option<String>; 2]>::new();
        for (side, summary) in [earlier, self].into_iter().enumerate() {
            for line in &summary.marks {
                both.entry((&line.student, &line.exercise)).or_default()[side] = Some(line.shown());
            }
        }
        both.retain(|_, [old, new]| old != new);
        let with_changed_marks: BTreeSet<_> = both.keys().map(|(student, _)| *student).collect();
        let totals = self.totals.iter().filter(|(student, _)| !with_changed_marks.contains(student));
        let totals = totals.filter_map(|(student, new)| {
            let old = earlier.totals.get(student).filter(|old| *old != new)?;
            let [old, new] = [old, new].map(|it| it.map_or(Status::NeedsReview.name().to_owned(), |it| it.to_string()));
            Some(format!("{student}: {old} -> {new}"))
        });
        let totals = totals.collect();
        // Staff have just typed these, for the whole class.
        let unmarked = Some(Status::NeedsReview.name().to_owned());
        both.retain(|(_, part), [old, new]| self.exercises.contains(part) || *old != unmarked || new.is_none());
        let marks = both.into_iter().map(|((student, exercise), marks)| {
            let [old, new] = marks.map(|mark| mark.unwrap_or("not in the download".to_owned()));
            format!("{student}, {exercise}: {old} -> {new}")
        });
        Differences { marks: marks.collect(), totals }
    }
}

pub fn note(mark: &Mark) -> String {
    if let Some(dispute) = &mark.dispute {
        return dispute.clone();
    }
    let cause = match &mark.adjustment {
        Some(adjustment) => format!("adjusted: {}", adjustment.reason),
        None => visible::window(mark.note().lines().next().unwrap_or_default(), 0, 300),
    };
    let changes = mark.changes.iter().map(|change| format!("changed by {change}: {}", change.reason));
    // Whoever reviews the work sees its edits.
    let edits = mark.note_of_edits().filter(|_| mark.status() != Status::NeedsReview);
    let cause = Some(cause).filter(|cause| !cause.is_empty());
    let sentences: Vec<_> = cause.into_iter().chain(changes).chain(edits).collect();
    sentences.join(". ")
}
