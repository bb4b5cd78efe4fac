//! Marks a whole class.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::tree::{self, Tree};
use casebook_course::{parallel, progress};
use casebook_engine::home::Home;

use super::mark::Mark;
use super::{Assessment, Examiner, ExerciseFacts, Facts, Grader, OwnMark};
use crate::handouts::public_tables;
use crate::intake::{self, Class, ExerciseToFind, Found, OwnTable, Student, StudentWork};
use crate::languages;
use crate::questions;

pub struct Marks<'a> {
    pub(crate) facts: Arc<Facts>,
    /// Each student has a mark for each examiner.
    pub rows: Vec<(&'a Student, Vec<Mark>)>,
}

impl<'a> Marks<'a> {
    pub fn of(grader: &Grader, examiners: &[Examiner], class: &'a Class, jobs: usize) -> Result<Self> {
        let homes: Vec<_> = grader.course.entries.iter().map(|entry| entry.home.clone()).collect();
        let exercises =
            examiners.iter().map(|examiner| exercise_to_find(grader.course, examiner, &homes, examiners.len() == 1));
        let exercises = exercises.collect::<Result<Vec<_>>>()?;
        let found = parallel::map(&class.students, jobs, |student| {
            let with_key = |(handed, examiner): (StudentWork, &Examiner)| {
                let key = if let Found::Work(work) = &handed.found { examiner.key(work) } else { String::new() };
                (handed, key)
            };
            intake::handed_in(class, student, &exercises).into_iter().zip(examiners).map(with_key).collect::<Vec<_>>()
        });
        let assessments = assess_repairs(examiners, &found, jobs)?;
        // A student's inputs are untrusted too. They are tried only once every submission has finished, so that no
        // student's code runs while a cell holds the targets.
        let own_marks = mark_own_tables(examiners, &found, jobs)?;
        let starts: Vec<_> = examiners.iter().map(|it| tree::content_hashes(&it.student_sources.start)).collect();
        let mark = |(position, (handed, key)): (usize, &(StudentWork, String))| {
            let weight = examiners[position].exercise().own_table().map(|(_, own)| own.share);
            let own_mark = handed.own_table.as_ref().map(|table| own_marks[&(position, table)].clone());
            let (assessment, sources) = match &handed.found {
                Found::Work(work) => (assessments[key].clone(), work.clone()),
                Found::Missing(reason) => (Arc::new(Assessment::missing(reason)), Tree::new()),
                Found::Unclear(reason) => (Arc::new(Assessment::unclear(reason)), Tree::new()),
            };
            Mark {
                own: weight.zip(own_mark),
                is_untouched: tree::content_hashes(&sources) == starts[position],
                sources,
                written: handed.written.clone(),
                edited: handed.edited.clone(),
                renamed: handed.renamed.clone(),
                ..Mark::of(assessment, grader.scale.max_score)
            }
        };
        let marks = parallel::map(&found, jobs, |row| row.iter().enumerate().map(mark).collect());
        Ok(Self { facts: Arc::new(Facts::of(grader, examiners)), rows: class.students.iter().zip(marks).collect() })
    }

    /// Lists each mark, by student and then by exercise.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&Student, &ExerciseFacts, &Mark)> {
        let exercises = &self.facts.exercises;
        self.rows
            .iter()
            .flat_map(|(student, marks)| exercises.iter().zip(marks).map(|(exercise, mark)| (*student, exercise, mark)))
    }
}

/// Assesses each different repair once, and gives the assessments by the repair's key.
fn assess_repairs<'a>(
    examiners: &[Examiner],
    found: &'a [Vec<(StudentWork, String)>],
    jobs: usize,
) -> Result<HashMap<&'a String, Arc<Assessment>>> {
    let mut distinct = Vec::new();
    let mut keys = HashSet::new();
    for ((handed, key), examiner) in found.iter().flat_map(|row| row.iter().zip(examiners)) {
        if let Found::Work(work) = &handed.found
            && keys.insert(key)
        {
            distinct.push((key, examiner, work));
        }
    }
    let bar = progress::bar("grading", distinct.len());
    let assessments = parallel::map(&distinct, jobs, |&(key, examiner, work)| {
        let assessment = examiner.mark(work)?;
        bar.inc(1);
        Ok((key, Arc::new(assessment)))
    });
    assessments.into_iter().collect()
}

/// Marks each different table once, and gives the marks by the examiner's position and the table.
fn mark_own_tables<'a>(
    examiners: &[Examiner],
    found: &'a [Vec<(StudentWork, String)>],
    jobs: usize,
) -> Result<HashMap<(usize, &'a OwnTable), Arc<OwnMark>>> {
    let all = found.iter().flat_map(|row| row.iter().enumerate());
    let tables: HashSet<_> =
        all.filter_map(|(position, (handed, _))| Some((position, handed.own_table.as_ref()?))).collect();
    let bar = progress::bar("trying their cases", tables.len());
    let tables = Vec::from_iter(tables);
    let marks = parallel::map(&tables, jobs, |&(position, table)| {
        let mark = match table {
            OwnTable::Bytes(bytes) => examiners[position].mark_own(bytes)?,
            OwnTable::Missing(reason) => OwnMark::nothing(examiners[position].exercise(), reason),
            OwnTable::Unclear(reason) => OwnMark::unclear(reason),
        };
        bar.inc(1);
        Ok(((position, table), Arc::new(mark)))
    });
    marks.into_iter().collect()
}

/// Describes the examiner's exercise to intake. `homes` are those of all the course's exercises.
pub fn exercise_to_find<'a>(
    course: &Course,
    examiner: &'a Examiner,
    homes: &'a [Home],
    is_alone: bool,
) -> Result<ExerciseToFind<'a>> {
    let entry = examiner.entry;
    let conventions = entry.home.conventions;
    let mut given = tree::content_hashes(&examiner.student_sources.provided);
    // Students' own tests are welcome, and the grader's test file is not the one that they got.
    given.retain(|path, _| !path.starts_with(&entry.path(&format!("{}/", conventions.tests.folder))));
    given.extend(examiner.table_hashes.clone());
    let exercise = examiner.exercise();
    given.extend(tree::content_hashes(&public_tables::without_near_misses(exercise)?));
    let build_files = languages::of(&entry.home).build_files(course, entry, exercise)?;
    let manifest = entry.path(conventions.manifest);
    given.extend(tree::content_hashes(&build_files).remove_entry(&manifest));
    let own_table = exercise.own_table().map(|(position, _)| &*exercise.tables[position].source.path);
    given.retain(|path, _| Some(&**path) != own_table);
    let answers = questions::asked_by(entry)?;
    Ok(ExerciseToFind {
        homes,
        home: &entry.home,
        start: &examiner.student_sources.start,
        given,
        own_table,
        answers,
        is_alone,
    })
}
