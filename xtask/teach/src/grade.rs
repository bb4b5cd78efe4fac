use std::path::PathBuf;

use anstream::println;
use anyhow::{Result, ensure};
use casebook_course::exit::Exit;
use casebook_course::{course, files, parallel};
use casebook_engine::report::NOTICE;

use crate::gradebooks::results::{self, Graded, Results, announce};
use crate::gradebooks::staff_files::{Options, StaffFiles};
use crate::intake::Class;
use crate::marking::{Grader, Marker, Marks, Scale};
use crate::readable_course::Readable;
use crate::sandbox::settings::SandboxSettings;

/// Grade a class's submissions by your own tables, hidden ones included
#[derive(clap::Args)]
pub struct Grade {
    /// A course platform's download, or a folder or zip with a folder or zip for each student
    submissions: PathBuf,
    /// The folder for the results. Give the same one again to resume or regrade
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    options: Options,
    /// Compile and run every submission again, even one that has not changed
    #[arg(long)]
    fresh: bool,
    #[arg(skip)]
    pub containment: SandboxSettings,
}

impl Grade {
    pub fn run(self) -> Result<Exit> {
        let readable = Readable::around(&std::env::current_dir()?, course::usual_scratch)?;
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
        readable.left_out.iter().for_each(|it| println!("note: cargo cannot read {}, so it was left out", it.folder));
        let earlier = Results::earlier_in(&out, &assignment.exercises())?;
        let mut class = Class::in_download(&self.submissions, &readable.root, course)?;
        let staff_files = StaffFiles::read(&self.options, assignment, &out, earlier.as_ref(), &mut class.students)?;

        let sandbox = self.containment.sandbox(course, &[&readable.root, &submissions, &out])?;
        let results = Results::open(&out, &staff_files.assignment.exercises())?;
        // Each mark is given its own weight once it is settled.
        let scale = Scale { scoring: staff_files.scoring, max_score: staff_files.assignment.parts[0].max_score };
        let grader = Grader {
            cache: Some(out.join(crate::gradebooks::file_names::CACHE)),
            ..Grader::new(course, &entries, sandbox, scale)?
        };
        let jobs = self.containment.jobs();
        let markers = parallel::map(&entries, jobs, |entry| Marker::prepare(&grader, entry));
        let markers = markers.into_iter().collect::<Result<Vec<_>>>()?;
        for exercise in markers.iter().map(Marker::exercise) {
            let ungraded = casebook_engine::table::ungraded_files(&exercise.tables, &exercise.home);
            ungraded.iter().for_each(|note| println!("{NOTICE}note{NOTICE:#}: {note}"));
        }
        if self.fresh && out.join(crate::gradebooks::file_names::CACHE).exists() {
            std::fs::remove_dir_all(out.join(crate::gradebooks::file_names::CACHE))?;
        }

        let mut marks = Marks::of(&grader, &markers, &class, jobs)?;
        let totals = marks.settle(&staff_files.assignment, &staff_files.adjustments);
        let mut graded = Graded::new(&staff_files, marks, totals);
        results::doubt_outdated_times(&out, &mut graded)?;
        let written = results.write(&graded)?;
        Ok(announce(&graded, &class, &written, &out))
    }
}
