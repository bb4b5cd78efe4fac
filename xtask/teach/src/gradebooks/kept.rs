//! What the grader found of a class, kept with the results. Totals and pages can be made from it with no course, no
//! download and no run.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use casebook_course::{files, parallel};
use casebook_engine::{hash, paths};
use serde::{Deserialize, Serialize};

use super::file_names::{KEPT_MARKS, LAST_EXPORT, WORK};
use super::staff_files::StaffFiles;
use crate::intake::Student;
use crate::marking::{Assessment, Facts, Mark, Marks};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Index {
    format: u32,
    facts: Arc<Facts>,
    /// These are as the download had them, before any roster or partner.
    students: Vec<Student>,
    /// A position in the download gives the file with the marks of that work. Work that nobody is given has none.
    work: BTreeMap<usize, String>,
    /// These are the files of those who handed in nothing, by their labels.
    without_work: BTreeMap<String, String>,
    /// This column of a gradebook was filled.
    column: Option<String>,
}

pub(crate) struct KeptMarks {
    index: Index,
    /// The keys are the names of the files.
    marks: BTreeMap<String, Vec<Mark>>,
}

impl KeptMarks {
    /// `downloaded` are the students as the download had them.
    pub(crate) fn keep(
        results: &Path,
        downloaded: Vec<Student>,
        marks: &Marks,
        staff_files: &StaffFiles,
    ) -> Result<()> {
        // A file is named after its content, so a run that is cut short leaves the last index whole.
        let keep_one = |(_, marks): &(&Student, Vec<Mark>)| -> Result<String> {
            let bytes = serde_json::to_vec(marks)?;
            let name = format!("{}.json", hash::sha256(&bytes));
            files::write(&results.join(WORK).join(&name), bytes)?;
            Ok(name)
        };
        let names =
            parallel::map(&marks.rows, parallel::processors(), keep_one).into_iter().collect::<Result<Vec<_>>>()?;
        let mut index = Index {
            format: FORMAT,
            facts: marks.facts.clone(),
            students: downloaded,
            work: BTreeMap::new(),
            without_work: BTreeMap::new(),
            column: staff_files.gradebook.as_ref().map(|gradebook| gradebook.title().to_owned()),
        };
        for ((student, _), name) in marks.rows.iter().zip(&names) {
            match student.work {
                Some(position) => index.work.insert(position, name.clone()),
                None => index.without_work.insert(student.sender().label(), name.clone()),
            };
        }
        if let Some(export) = &staff_files.unfollowed_export {
            files::write(&results.join(LAST_EXPORT), export)?;
        }
        files::write(&results.join(KEPT_MARKS), serde_json::to_vec(&index)?)?;
        let kept: HashSet<_> = names.iter().map(|name| results.join(WORK).join(name)).collect();
        let present = paths::files_under(&results.join(WORK));
        present.into_iter().filter(|path| !kept.contains(path)).try_for_each(|path| files::remove(&path))
    }

    pub(crate) fn require_in(results: &Path) -> Result<()> {
        ensure!(
            results.join(KEPT_MARKS).exists(),
            "{} has no {KEPT_MARKS}; run `grade` with that folder as its `--out` first",
            files::shown(results)
        );
        Ok(())
    }

    pub(crate) fn read(results: &Path) -> Result<Self> {
        Self::require_in(results)?;
        let path = results.join(KEPT_MARKS);
        let index: Index = files::read_stored(&path, "what the grader found", FORMAT)?;
        let mut marks = BTreeMap::new();
        for name in index.work.values().chain(index.without_work.values()) {
            if !marks.contains_key(name) {
                let path = results.join(WORK).join(name);
                let read = serde_json::from_slice(&files::read(&path)?);
                marks.insert(
                    name.clone(),
                    read.with_context(|| format!("{} is damaged; run `grade` again", files::shown(&path)))?,
                );
            }
        }
        Ok(Self { index, marks })
    }

    pub(crate) fn facts(&self) -> &Facts {
        &self.index.facts
    }

    pub(crate) fn column(&self) -> Option<&str> {
        self.index.column.as_deref()
    }

    pub(crate) fn downloaded(&self) -> Vec<Student> {
        self.index.students.clone()
    }

    /// Gives each of `students` the marks of the work that is theirs now.
    pub(crate) fn marks_of<'a>(&self, students: &'a [Student]) -> Marks<'a> {
        let ungraded = Mark::of(Arc::new(Assessment::unclear("this work has not been through `grade` yet")), 0.0);
        let row = |student: &'a Student| {
            let name = match student.work {
                Some(position) => self.index.work.get(&position),
                None => self.index.without_work.get(&student.sender().label()),
            };
            let marks = name.map(|name| self.marks[name].clone());
            (student, marks.unwrap_or_else(|| vec![ungraded.clone(); self.facts().exercises.len()]))
        };
        Marks { facts: self.index.facts.clone(), rows: students.iter().map(row).collect() }
    }
}
