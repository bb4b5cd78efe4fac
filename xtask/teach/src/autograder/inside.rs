//! What the upload's scripts run in Gradescope's container.

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use casebook_course::bundle::Bundle;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_engine::report::visible;
use casebook_rust::Toolchain;

use super::public::PublicRun;
use super::{Container, has_secrets, results};
use crate::intake::Class;
use crate::marking::{Grader, Marker, Marks, Scale};
use crate::sandbox::{Isolation, Sandbox};

#[derive(clap::Args)]
pub struct Inside {
    #[arg(long)]
    exercise: String,
    #[command(flatten)]
    scale: Scale,
    #[command(flatten)]
    container: Container,
    /// Without one, it builds what grading needs and proves that the worked repair gets full marks
    #[arg(long, requires = "results")]
    submission: Option<PathBuf>,
    #[arg(long, requires = "submission")]
    results: Option<PathBuf>,
}

impl Inside {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        let entry = course.entry(&self.exercise)?;
        let target = course.scratch();
        let scale = self.scale;
        let secrets: Vec<_> = [&course.root, &target].into_iter().chain(&self.results).map(PathBuf::as_path).collect();
        let sandbox = Sandbox::new(Isolation::OtherUser, Toolchain::of(&course.root)?, &[], &secrets)?;
        let most_memory_mb = Some(self.container.for_a_case());
        let grader = Grader { most_memory_mb, ..Grader::new(&course, &[entry], sandbox, scale)? };
        let markers = [Marker::prepare(&grader, entry)?];
        let (Some(submission), Some(path)) = (&self.submission, &self.results) else {
            markers[0].prove()?;
            println!("ready: the worked repair of {} gets full marks here", entry.name());
            return Ok(Exit::Done);
        };
        let class = Class::of_one(Bundle::open(submission)?, submission);
        let mut public = None;
        if has_secrets(markers[0].exercise()) {
            // What goes wrong before the submission meets a secret can be told, and so is never a zero.
            markers[0].prove()?;
            public = Some(PublicRun::of(&grader, &markers[0], &class)?);
        }
        if let Some(public) = &public {
            // Should a hidden case bring the grader down, the student sees just what they would have seen anyway.
            files::write_json(path, &results::withheld(public, None))?;
        }
        let marks = Marks::of(&grader, &markers, &class, 1)?;
        let mark = &marks.rows[0].1[0];
        let written = match &public {
            Some(public) => results::withheld(public, Some((mark, &marks.rule()))),
            None => results::of(mark, &marks.rule()),
        };
        files::write_json(path, &written)?;
        // Only staff see what is printed.
        println!("{}: {}", mark.status().name(), mark.note());
        for case in mark.assessment.cases.iter().filter(|case| case.hidden) {
            let result = if case.passed { "passed" } else { "failed" };
            println!("hidden case {}: {result}", visible::line(&format!("{}::{}", case.table, case.id)));
        }
        mark.note_of_edits().iter().for_each(|edits| println!("note: {edits}"));
        Ok(Exit::differs_if(written["score"].is_null()))
    }
}
