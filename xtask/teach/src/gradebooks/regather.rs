//! Reads staff's files again for results that exist, and brings those up to date. It runs no code.

use std::path::Path;

use anyhow::{Result, ensure};

use super::assignment::Assignment;
use super::by_staff::Marking;
use super::copies::Copies;
use super::file_names::{ASSIGNMENT, LAST_EXPORT, SUMMARY};
use super::kept::KeptMarks;
use super::results::{self, Graded, ResultsFolder};
use super::staff_files::{Options, StaffFiles};
use super::summary::Summary;
use crate::announcement::Announcement;
use crate::intake::Student;
use casebook_course::files;

/// A class, with all that staff have said of it by now.
pub(crate) struct Regathered {
    pub(crate) students: Vec<Student>,
    pub(crate) staff_files: StaffFiles,
}

impl Regathered {
    /// `unsaved` stands in for the markers' files.
    pub(crate) fn read(results: &Path, kept: &KeptMarks, unsaved: Option<Marking>) -> Result<Self> {
        let earlier = Summary::read(&results.join(SUMMARY))?;
        let exercises: Vec<_> = kept.facts().exercises.iter().map(|exercise| &*exercise.name).collect();
        let mut options = Options { scoring: Some(kept.facts().scoring), ..Options::default() };
        let assignment = match Copies::in_results(results)?.choose(None, ASSIGNMENT)? {
            Some(file) => Assignment::read(&file.path, &exercises)?,
            None => {
                options.column = kept.column().map(str::to_owned);
                options.gradebook = options.column.as_ref().map(|_| results.join(LAST_EXPORT));
                Assignment { parts: earlier.parts(), ..Assignment::default() }
            }
        };
        ensure!(assignment.exercises() == exercises, "the assignment's exercises have changed; run `grade` again");
        let mut students = kept.downloaded();
        let staff_files = StaffFiles::read_with(&options, assignment, results, Some(&earlier), &mut students, unsaved)?;
        Ok(Self { students, staff_files })
    }

    /// Grades `students`, who are some or all of the class.
    pub(crate) fn graded<'a>(
        &'a self,
        results: &Path,
        kept: &KeptMarks,
        students: &'a [Student],
    ) -> Result<Graded<'a>> {
        let mut graded = Graded::new(&self.staff_files, kept.marks_of(students));
        results::review_outdated_times(results, &mut graded)?;
        Ok(graded)
    }
}

/// Writes the totals, the pages and the uploads as `grade` would.
pub fn update(results: &Path) -> Result<Announcement> {
    let results = &files::resolved(results);
    KeptMarks::require_in(results)?;
    let earlier = Summary::read(&results.join(SUMMARY))?;
    let folder = ResultsFolder::open(results, &Vec::from_iter(earlier.exercises.iter().map(String::as_str)))?;
    let kept = KeptMarks::read(results)?;
    let class = Regathered::read(results, &kept, None)?;
    let graded = class.graded(results, &kept, &class.students)?;
    Ok(results::announce(&graded, &folder.write(&graded)?, results))
}
