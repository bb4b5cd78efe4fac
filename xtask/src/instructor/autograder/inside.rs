//! What the upload's scripts run in Gradescope's container.

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use casebook::report::visible;
use serde_json::{Value, json};

use crate::build::Toolchain;
use crate::bundle::Bundle;
use crate::course::Course;
use crate::exit::Exit;
use crate::files;
use crate::instructor::grading::intake::Class;
use crate::instructor::grading::marking::{Grader, Marker, Scale};
use crate::instructor::grading::marks::{Mark, Marks};
use crate::instructor::sandbox::{Isolation, Sandbox};

#[derive(clap::Args)]
pub struct Inside {
    #[arg(long)]
    exercise: String,
    #[command(flatten)]
    scale: Scale,
    /// Without one, it builds what grading needs and proves that the worked repair gets full marks
    #[arg(long, requires = "results")]
    submission: Option<PathBuf>,
    #[arg(long, requires = "submission")]
    results: Option<PathBuf>,
}

impl Inside {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        let (entry, target, scale) = (course.entry(&self.exercise)?, course.scratch(), self.scale);
        let secrets: Vec<_> = [&course.root, &target].into_iter().chain(&self.results).map(PathBuf::as_path).collect();
        let sandbox = Sandbox::new(Isolation::OtherUser, Toolchain::of(&course.root)?, &[], &secrets)?;
        let grader = Grader::new(&course, &[entry], sandbox, scale)?;
        let markers = [Marker::prepare(&grader, entry)?];
        let (Some(submission), Some(results)) = (&self.submission, &self.results) else {
            markers[0].prove()?;
            println!("ready: the worked repair of {} gets full marks here", entry.name());
            return Ok(Exit::Done);
        };
        let class = Class::of_one(Bundle::open(submission)?, submission);
        let marks = Marks::of(&grader, &markers, &class, 1)?;
        let mark = &marks.rows[0].1[0];
        let written = results_for(mark, &marks.rule());
        files::write_json(results, &written)?;
        // Only staff see what is printed.
        println!("{}: {}", mark.status().name(), mark.note());
        mark.note_of_edits().iter().for_each(|edits| println!("note: {edits}"));
        Ok(Exit::differs_if(written["score"].is_null()))
    }
}

/// Gradescope's `results.json`. Its format has no way to say "no mark yet", so the grader's own failure omits the score.
fn results_for(mark: &Mark, rule: &str) -> Value {
    // The student can mend this at once, if they are told of it in results that Gradescope accepts.
    if let Some(reason) = mark.unclear() {
        let output = format!("Nothing was graded: {}. Submit again.", visible::lines(reason));
        return json!({ "score": 0.0, "output": output, "output_format": "text", "stdout_visibility": "hidden" });
    }
    let tests = mark.repair().into_iter().flat_map(|(_, repair)| &repair.cases).map(|case| {
        json!({
            "name": format!("{}::{}", case.table, case.id),
            "status": if case.passed { "passed" } else { "failed" },
            "visibility": if case.hidden { "hidden" } else { "visible" },
        })
    });
    // A student can submit again and again, so what the targets were has to wait.
    let lessons = mark.own.iter().filter(|_| !mark.lessons().is_empty()).map(|(_, own)| {
        let status = if own.missed.is_empty() { "passed" } else { "failed" };
        json!({ "name": "your cases", "status": status, "output": own.lessons, "visibility": "after_published" })
    });
    let mut results = json!({
        "output": format!("{}\n{rule}", mark.feedback()),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
    });
    if let Some(score) = mark.score() {
        results["score"] = score.into();
        results["tests"] = tests.chain(lessons).collect();
    }
    results
}
