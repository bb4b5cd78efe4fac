//! Marks a whole class.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use casebook::hash;

use super::adjust::{Adjustment, Adjustments};
use super::intake::{Class, Found, Handed, Student, Wanted};
use super::marking::{Assessment, Grader, Marker, Status, rounded};
use crate::record::Hashes;
use crate::{parallel, progress};

/// Of one student on one exercise.
pub struct Mark {
    pub assessment: Arc<Assessment>,
    /// Of the sources that were graded.
    pub sources: Hashes,
    pub adjustment: Option<Adjustment>,
    pub max_score: f64,
}

impl Mark {
    pub fn status(&self) -> Status {
        if self.adjustment.is_some() { Status::Graded } else { self.assessment.status }
    }

    pub fn computed_score(&self) -> Option<f64> {
        self.assessment.share.map(|share| rounded(share * self.max_score))
    }

    pub fn score(&self) -> Option<f64> {
        self.adjustment.as_ref().map(|adjustment| adjustment.score).or(self.computed_score())
    }
}

pub struct Marks<'a> {
    pub grader: &'a Grader<'a>,
    pub markers: &'a [Marker<'a>],
    pub max_score: f64,
    /// Each student, with a mark for each marker.
    pub rows: Vec<(&'a Student, Vec<Mark>)>,
}

impl<'a> Marks<'a> {
    pub fn of(grader: &'a Grader, markers: &'a [Marker], class: &'a Class, jobs: usize) -> Result<Self> {
        let max_score = grader.scale.max_score;
        let found = parallel::map(&class.students, jobs, |student| {
            let handed = Handed::open(class, student);
            let find = |marker: &Marker| {
                let wanted = Wanted {
                    course: grader.course,
                    entry: marker.entry,
                    start: &marker.kit.start,
                    is_alone: markers.len() == 1,
                };
                let found =
                    handed.as_ref().map_or_else(|error| Found::Unclear(format!("{error:#}")), |it| it.find(&wanted));
                let key = if let Found::Work(work) = &found { marker.key(work) } else { String::new() };
                (found, key)
            };
            markers.iter().map(find).collect::<Vec<_>>()
        });
        let (mut distinct, mut positions) = (Vec::new(), HashMap::new());
        for ((found, key), marker) in found.iter().flat_map(|row| row.iter().zip(markers)) {
            if let Found::Work(work) = found {
                positions.entry(key).or_insert_with(|| (distinct.len(), distinct.push((marker, work))).0);
            }
        }
        let bar = progress::bar("grading", distinct.len());
        let assessments =
            parallel::map(&distinct, jobs, |(marker, work)| marker.mark(work).map(Arc::new).inspect(|_| bar.inc(1)));
        let assessments = assessments.into_iter().collect::<Result<Vec<_>>>()?;
        let mark = |(found, key): &(Found, String)| {
            let (assessment, sources) = match found {
                Found::Work(work) => {
                    let hashes = work.iter().map(|(path, bytes)| (path.clone(), hash::sha256(bytes)));
                    (assessments[positions[key]].clone(), hashes.collect())
                }
                Found::Missing(reason) => (Arc::new(Assessment::missing(reason)), Hashes::new()),
                Found::Unclear(reason) => (Arc::new(Assessment::unclear(reason)), Hashes::new()),
            };
            Mark { assessment, sources, adjustment: None, max_score }
        };
        let rows = class.students.iter().zip(&found).map(|(student, row)| (student, row.iter().map(mark).collect()));
        Ok(Self { grader, markers, max_score, rows: rows.collect() })
    }

    pub fn adjust(&mut self, adjustments: Adjustments) {
        for ((student, exercise), adjustment) in adjustments {
            self.rows[student].1[exercise].adjustment = Some(adjustment);
        }
    }

    /// Each mark, by student and then by exercise.
    pub fn all(&self) -> impl Iterator<Item = (&Student, &Marker<'a>, &Mark)> {
        let rows = self.rows.iter();
        rows.flat_map(|(student, marks)| self.markers.iter().zip(marks).map(|(marker, mark)| (*student, marker, mark)))
    }
}

/// There is none while any of the marks needs review.
pub fn total(marks: &[Mark]) -> Option<f64> {
    marks.iter().map(Mark::score).sum::<Option<f64>>().map(rounded)
}
