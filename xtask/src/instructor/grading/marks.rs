//! Marks a whole class.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use casebook::home::Home;
use casebook::{hash, report};

use super::adjust::{Adjustment, Adjustments};
use super::intake::{self, Class, Found, Handed, Student, Wanted};
use super::marking::{Assessment, Grader, Marker, Status, just_under, rounded};
use crate::instructor::manifests;
use crate::record::Hashes;
use crate::{parallel, progress, tree};

/// Of one student on one exercise.
pub struct Mark {
    pub assessment: Arc<Assessment>,
    /// Of the sources that were graded.
    pub sources: Hashes,
    /// For staff: the files that came with the exercise, and are not as they came. They change no mark.
    pub edited: Vec<String>,
    pub adjustment: Option<Adjustment>,
    pub max_score: f64,
}

impl Mark {
    pub fn status(&self) -> Status {
        if self.adjustment.is_some() { Status::Graded } else { self.assessment.status }
    }

    pub fn computed_score(&self) -> Option<f64> {
        let share = self.assessment.share?;
        // Beside very many points, a few are lost even from the share.
        let falls_short = share < 1.0 || self.assessment.cases.iter().any(|case| !case.passed && case.points > 0.0);
        let most = if falls_short { just_under(self.max_score) } else { self.max_score };
        Some(rounded(share * self.max_score).min(most))
    }

    pub fn note_of_edits(&self) -> Option<String> {
        let paths = report::some_of(&self.edited, 5);
        (!self.edited.is_empty()).then(|| format!("edited {paths}; grading used yours"))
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
        let homes = grader.course.entries.iter().map(|entry| entry.home.clone()).collect::<Vec<_>>();
        let wanted = markers.iter().map(|marker| wanted(marker, &homes, markers.len() == 1));
        let wanted = wanted.collect::<Result<Vec<_>>>()?;
        let found = parallel::map(&class.students, jobs, |student| {
            let with_key = |(handed, marker): (Handed, &Marker)| {
                let key = if let Found::Work(work) = &handed.found { marker.key(work) } else { String::new() };
                (handed, key)
            };
            intake::handed_in(class, student, &wanted).into_iter().zip(markers).map(with_key).collect::<Vec<_>>()
        });
        let (mut distinct, mut positions) = (Vec::new(), HashMap::new());
        for ((Handed { found, .. }, key), marker) in found.iter().flat_map(|row| row.iter().zip(markers)) {
            if let Found::Work(work) = found {
                positions.entry(key).or_insert_with(|| (distinct.len(), distinct.push((marker, work))).0);
            }
        }
        let bar = progress::bar("grading", distinct.len());
        let assessments =
            parallel::map(&distinct, jobs, |(marker, work)| marker.mark(work).map(Arc::new).inspect(|_| bar.inc(1)));
        let assessments = assessments.into_iter().collect::<Result<Vec<_>>>()?;
        let mark = |(Handed { found, edited }, key): &(Handed, String)| {
            let (assessment, sources) = match found {
                Found::Work(work) => {
                    let hashes = work.iter().map(|(path, bytes)| (path.clone(), hash::sha256(bytes)));
                    (assessments[positions[key]].clone(), hashes.collect())
                }
                Found::Missing(reason) => (Arc::new(Assessment::missing(reason)), Hashes::new()),
                Found::Unclear(reason) => (Arc::new(Assessment::unclear(reason)), Hashes::new()),
            };
            Mark { assessment, sources, edited: edited.clone(), adjustment: None, max_score }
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

    /// Each student's sum over the exercises. There is none while any of their marks needs review.
    pub fn totals(&self) -> Vec<(&Student, Option<f64>)> {
        let total = |row: &[Mark]| row.iter().map(Mark::score).sum::<Option<f64>>().map(rounded);
        self.rows.iter().map(|(student, row)| (*student, total(row))).collect()
    }
}

fn wanted<'a>(marker: &'a Marker, homes: &'a [Home], is_alone: bool) -> Result<Wanted<'a>> {
    let (entry, mut given) = (marker.entry, tree::content_hashes(&marker.kit.frame));
    // Students' own tests are welcome, and the grader's test file is not the one that they got.
    given.retain(|path, _| !path.starts_with(&entry.path("tests/")));
    given.extend(marker.table_hashes.clone());
    given.insert(entry.path("Cargo.toml"), hash::content_hash(manifests::handed_out(entry)?.as_bytes()));
    Ok(Wanted { homes, home: &entry.home, start: &marker.kit.start, given, is_alone })
}
