//! Marks a whole class.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use casebook_course::tree::{self, Tree};
use casebook_course::{parallel, progress};
use casebook_engine::hash;
use casebook_engine::home::Home;

use super::mark::Mark;
use super::{Assessment, Grader, Marker, OwnMark};
use crate::gradebooks::adjustments::Adjustments;
use crate::gradebooks::assignment::Assignment;
use crate::gradebooks::total::Total;
use crate::intake::{self, Class, Found, Handed, OwnTable, Student, Wanted};
use crate::languages::rust::manifests;
use crate::questions;

pub struct Marks<'a> {
    pub grader: &'a Grader<'a>,
    pub markers: &'a [Marker<'a>],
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
        let mut distinct = Vec::new();
        let mut positions = HashMap::new();
        for ((Handed { found, .. }, key), marker) in found.iter().flat_map(|row| row.iter().zip(markers)) {
            if let Found::Work(work) = found {
                positions.entry(key).or_insert_with(|| (distinct.len(), distinct.push((marker, work))).0);
            }
        }
        let bar = progress::bar("grading", distinct.len());
        let assessments =
            parallel::map(&distinct, jobs, |(marker, work)| marker.mark(work).map(Arc::new).inspect(|_| bar.inc(1)));
        let assessments = assessments.into_iter().collect::<Result<Vec<_>>>()?;
        drop(bar);
        // Only now, so that no student's code runs while a cell holds the targets.
        let own = own_marks(markers, &found, jobs)?;
        let mark = |(position, (Handed { found, own_table, written, edited }, key)): (usize, &(Handed, String))| {
            let share = markers[position].exercise().own_table().map(|(_, own)| own.share);
            let own = share.zip(own_table.as_ref().map(|table| own[&(position, table)].clone()));
            let (assessment, sources) = match found {
                Found::Work(work) => (assessments[positions[key]].clone(), work.clone()),
                Found::Missing(reason) => (Arc::new(Assessment::missing(reason)), Tree::new()),
                Found::Unclear(reason) => (Arc::new(Assessment::unclear(reason)), Tree::new()),
            };
            Mark { own, sources, written: written.clone(), edited: edited.clone(), ..Mark::of(assessment, max_score) }
        };
        let rows = class
            .students
            .iter()
            .zip(&found)
            .map(|(student, row)| (student, row.iter().enumerate().map(mark).collect()));
        Ok(Self { grader, markers, rows: rows.collect() })
    }

    /// Weighs and adjusts every mark, and gives each row's total. The markers are in the order of the assignment.
    pub fn settle(&mut self, assignment: &Assignment, adjustments: &Adjustments) -> Vec<Total<'a>> {
        let totals = self.rows.iter_mut().map(|(student, row)| {
            let given = adjustments.for_student(student);
            for (at, mark) in row.iter_mut().enumerate() {
                let is_untouched = tree::content_hashes(&mark.sources)
                    == tree::content_hashes(&self.markers[at].student_sources.start);
                mark.reviews_compile_error = assignment.reviews_compile_errors && !is_untouched;
                mark.max_score = assignment.parts[at].max_score;
                mark.adjustment = given.parts[at].score.clone();
                mark.changes = given.parts[at].changes.clone();
            }
            Total::of(assignment, student, given, &row.iter().map(Mark::score).collect::<Vec<_>>())
        });
        totals.collect()
    }

    /// Each mark, by student and then by exercise.
    pub fn all(&self) -> impl Iterator<Item = (&Student, &Marker<'a>, &Mark)> {
        let rows = self.rows.iter();
        rows.flat_map(|(student, marks)| self.markers.iter().zip(marks).map(|(marker, mark)| (*student, marker, mark)))
    }

    /// How the scores were reached, in a sentence or two.
    pub fn rule(&self) -> String {
        let repair = self.grader.scale.scoring.rule();
        match self.markers.iter().any(|marker| marker.exercise().own_table().is_some()) {
            false => format!("A score is {repair}."),
            true => format!(
                "A repair's score is {repair}. The score of a student's own cases is the wrong versions that they catch, \
                 less the invalid cases, over all the wrong versions, and at least 0."
            ),
        }
    }
}

/// By the marker's position, of each different table.
fn own_marks<'a>(
    markers: &[Marker],
    found: &'a [Vec<(Handed, String)>],
    jobs: usize,
) -> Result<HashMap<(usize, &'a OwnTable), Arc<OwnMark>>> {
    let all = found.iter().flat_map(|row| row.iter().enumerate());
    let tables: HashSet<_> =
        all.filter_map(|(position, (handed, _))| Some((position, handed.own_table.as_ref()?))).collect();
    let bar = progress::bar("trying their cases", tables.len());
    let tables = Vec::from_iter(tables);
    let marks = parallel::map(&tables, jobs, |&(position, table)| {
        let mark = match table {
            OwnTable::Bytes(bytes) => markers[position].mark_own(bytes)?,
            OwnTable::Missing(reason) => OwnMark::nothing(markers[position].exercise(), reason),
            OwnTable::Unclear(reason) => OwnMark::unclear(reason),
        };
        bar.inc(1);
        Ok(((position, table), Arc::new(mark)))
    });
    marks.into_iter().collect()
}

fn wanted<'a>(marker: &'a Marker, homes: &'a [Home], is_alone: bool) -> Result<Wanted<'a>> {
    let entry = marker.entry;
    let mut given = tree::content_hashes(&marker.student_sources.frame);
    // Students' own tests are welcome, and the grader's test file is not the one that they got.
    given.retain(|path, _| !path.starts_with(&entry.path("tests/")));
    given.extend(marker.table_hashes.clone());
    given.insert(
        entry.path("Cargo.toml"),
        hash::content_hash(manifests::handed_out(entry, marker.exercise())?.as_bytes()),
    );
    let exercise = marker.exercise();
    let own_table = exercise.own_table().map(|(position, _)| &*exercise.tables[position].source.path);
    given.retain(|path, _| Some(&**path) != own_table);
    let answers = questions::asked_by(entry)?;
    Ok(Wanted { homes, home: &entry.home, start: &marker.student_sources.start, given, own_table, answers, is_alone })
}
