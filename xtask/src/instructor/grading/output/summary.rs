//! Every mark in a line: `results.json` for the next run, and `grades.csv` for people.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use casebook::report::visible;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::instructor::grading::marking::{Scoring, Status};
use crate::instructor::grading::marks::{Mark, Marks};
use crate::instructor::grading::sheet::inert;
use crate::instructor::sandbox::Isolation;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Summary {
    format: u32,
    pub exercises: Vec<String>,
    scoring: Scoring,
    pub max_score: f64,
    sandbox: Isolation,
    pub marks: Vec<Line>,
}

#[derive(Serialize, Deserialize)]
pub struct Line {
    pub student: String,
    pub exercise: String,
    pub status: Status,
    score: Option<f64>,
    late: bool,
    pub note: String,
}

impl Line {
    fn shown(&self) -> String {
        match (self.status, self.score) {
            (Status::Graded, Some(score)) => score.to_string(),
            (status, Some(score)) if score > 0.0 => format!("{score} ({})", status.name()),
            (status, _) => status.name().to_owned(),
        }
    }
}

impl Summary {
    pub fn of(marks: &Marks) -> Self {
        let lines = marks.all().map(|(student, marker, mark)| Line {
            student: student.identity.label(),
            exercise: marker.entry.name().to_owned(),
            status: mark.status(),
            score: mark.score(),
            late: student.is_late,
            note: note(mark),
        });
        Self {
            format: FORMAT,
            exercises: marks.markers.iter().map(|marker| marker.entry.name().to_owned()).collect(),
            scoring: marks.grader.scale.scoring,
            max_score: marks.max_score,
            sandbox: marks.grader.sandbox.isolation,
            marks: lines.collect(),
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        files::read_stored(path, "a summary of marks", FORMAT)
    }

    pub fn as_csv(&self) -> Result<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(["student", "exercise", "status", "score", "max_score", "late", "sandbox", "note"])?;
        let sandbox = if self.sandbox == Isolation::None { "none" } else { "yes" };
        for Line { student, exercise, status, score, late, note } in &self.marks {
            let (score, most) = (score.map(|score| score.to_string()).unwrap_or_default(), self.max_score.to_string());
            let late = if *late { "late" } else { "" };
            csv.write_record([&inert(student), exercise, status.name(), &score, &most, late, sandbox, &inert(note)])?;
        }
        Ok(csv.into_inner()?)
    }

    /// A line for each mark that is not what it was.
    pub fn changes_since(&self, earlier: &Self) -> Vec<String> {
        let mut both = BTreeMap::<_, [Option<String>; 2]>::new();
        for (side, summary) in [earlier, self].into_iter().enumerate() {
            for line in &summary.marks {
                both.entry((&line.student, &line.exercise)).or_default()[side] = Some(line.shown());
            }
        }
        let changed = both.into_iter().filter(|(_, [old, new])| old != new).map(|((student, exercise), marks)| {
            let [old, new] = marks.map(|mark| mark.unwrap_or("not in the download".to_owned()));
            visible::line(&format!("{student}, {exercise}: {old} -> {new}"))
        });
        changed.collect()
    }
}

fn note(mark: &Mark) -> String {
    let cause = match &mark.adjustment {
        Some(adjustment) => format!("adjusted: {}", adjustment.reason),
        None => visible::window(mark.note().lines().next().unwrap_or_default(), 0, 300),
    };
    // Whoever reviews the work sees its edits.
    let edits = mark.note_of_edits().filter(|_| mark.status() != Status::NeedsReview);
    Some(cause).filter(|cause| !cause.is_empty()).into_iter().chain(edits).collect::<Vec<_>>().join(". ")
}
