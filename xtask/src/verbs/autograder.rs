//! `cargo xtask autograder`

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use casebook_course::bundle;
use casebook_course::exit::Exit;
use casebook_teach::autograder::{self, Settings, Subject};
use casebook_teach::embedded::Embedded;

use super::scoring_options::ScaleOptions;

/// Make an autograder for a course platform
#[derive(clap::Subcommand)]
pub enum Autograder {
    /// Make the zip to upload to Gradescope
    Gradescope {
        #[arg(long, value_name = "ZIP", value_parser = bundle::zip_name)]
        out: PathBuf,
        #[command(flatten)]
        options: Options,
    },
    #[command(hide = true)]
    Run {
        #[command(flatten)]
        options: Options,
        /// Without one, it builds what grading needs and proves that the worked repair gets full marks
        #[arg(long, requires = "results")]
        submission: Option<PathBuf>,
        #[arg(long, requires = "submission")]
        results: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
pub struct Options {
    /// The one exercise to grade
    #[arg(long, value_name = "NAME", required_unless_present = "assignment")]
    exercise: Option<String>,
    /// An assignment's file, to grade all its exercises as `grade` would
    #[arg(long, value_name = "FILE", conflicts_with_all = ["exercise", "max_score"])]
    assignment: Option<PathBuf>,
    #[command(flatten)]
    scale: ScaleOptions,
    /// The memory that you give the autograder in Gradescope's settings
    #[arg(long, value_name = "MB", default_value_t = 768, value_parser = clap::value_parser!(u64).range(384..))]
    container_mb: u64,
}

impl From<Options> for Settings {
    fn from(options: Options) -> Self {
        let subject =
            options.assignment.map_or(Subject::Exercise(options.exercise.unwrap_or_default()), Subject::Assignment);
        Self { subject, scale: options.scale.into(), container_mb: options.container_mb }
    }
}

impl Autograder {
    pub fn run(self, tools: Embedded) -> Result<Exit> {
        let announcement = match self {
            Self::Gradescope { out, options } => autograder::write_upload(&options.into(), &out, tools)?,
            Self::Run { options, submission, results } => {
                autograder::run_in_container(&options.into(), submission.as_deref(), results.as_deref())?
            }
        };
        for line in &announcement.lines {
            println!("{line}");
        }
        Ok(announcement.exit)
    }
}
