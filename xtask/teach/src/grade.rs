//! Takes a class from its download to its results: through intake, marking and gradebooks, once and in that order.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use casebook_course::{course, files, parallel};
use casebook_engine::report::NOTICE;

use crate::announcement::Announcement;
use crate::gradebooks::file_names::CACHE;
use crate::gradebooks::kept::KeptMarks;
use crate::gradebooks::results::{self, Graded, ResultsFolder, announce};
use crate::gradebooks::staff_files::{Options, StaffFiles};
use crate::intake::Class;
use crate::intake::Student;
use crate::languages;
use crate::marking::{Examiner, Grader, Marks, Scale};
use crate::sandbox::settings::SandboxSettings;
use std::sync::atomic::Ordering;

pub struct Grading {
    pub submissions: PathBuf,
    /// The results go in this folder.
    pub out: PathBuf,
    pub options: Options,
    /// A fresh run takes nothing from the cache.
    pub fresh: bool,
    pub sandbox: SandboxSettings,
}

impl Grading {
    /// `tell` is given each line that should not wait for the marking to end.
    pub fn run(self, tell: impl Fn(&str)) -> Result<Announcement> {
        let readable = languages::readable_course(&std::env::current_dir()?, course::usual_scratch)?;
        let course = &readable.course;
        course.require_original("grade")?;
        let submissions = files::resolved(&self.submissions);
        let out = files::resolved(&self.out);
        ensure!(
            !out.starts_with(&submissions),
            "the results would pass for a student's work; put them outside the submissions"
        );

        // All that can be wrong with the instructor's files is found before the long part.
        let (assignment, entries) = self.options.assignment(&readable, &out)?;
        for left_out in &readable.left_out {
            tell(&left_out.note());
        }
        let earlier = ResultsFolder::earlier_in(&out, &assignment.exercises())?;
        let mut class = Class::in_download(&self.submissions, &readable.root, course)?;
        let downloaded = class.students.iter().map(Student::without_files).collect();
        let staff_files = StaffFiles::read(&self.options, assignment, &out, earlier.as_ref(), &mut class.students)?;

        let sandbox = self.sandbox.sandbox(course, &[&readable.root, &submissions, &out])?;
        let results = ResultsFolder::open(&out, &staff_files.assignment.exercises())?;
        // This maximum only holds a place: `Graded::new` gives each mark that of its own exercise.
        let scale = Scale { scoring: staff_files.scoring, max_score: staff_files.assignment.parts[0].max_score };
        let grader = Grader { cache: Some(out.join(CACHE)), ..Grader::new(course, &entries, sandbox, scale)? };
        let jobs = self.sandbox.jobs();
        let examiners = parallel::map(&entries, jobs, |entry| Examiner::prepare(&grader, entry));
        let examiners = examiners.into_iter().collect::<Result<Vec<_>>>()?;
        for exercise in examiners.iter().map(Examiner::exercise) {
            let ungraded = casebook_engine::table::ungraded_files(&exercise.tables, &exercise.home);
            for note in ungraded {
                tell(&format!("{NOTICE}note{NOTICE:#}: {note}"));
            }
        }
        if self.fresh && out.join(CACHE).exists() {
            std::fs::remove_dir_all(out.join(CACHE))?;
        }

        let marks = Marks::of(&grader, &examiners, &class, jobs)?;
        KeptMarks::keep(&out, downloaded, &marks, &staff_files)?;
        let mut graded = Graded::new(&staff_files, marks);
        results::review_outdated_times(&out, &mut graded)?;
        let written = results.write(&graded)?;
        let mut announcement = announce(&graded, &written, &out);
        announcement.lines.splice(..0, results::of_download(&class, grader.compiled.load(Ordering::Relaxed)));
        Ok(announcement)
    }
}
