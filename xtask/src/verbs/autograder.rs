//! `cargo xtask autograder`

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use casebook_course::bundle;
use casebook_course::exit::Exit;
use casebook_teach::autograder::{self, Settings};
use casebook_teach::embedded::Embedded;

use super::scoring_options::ScaleOptions;

/// Make an autograder for a course platform
#[derive(clap::Subcommand)]
pub enum Autograder {
    /// Make the zip to upload to Gradescope
    Gradescope {
        #[arg(long, value_name = "NAME")]
        exercise: String,
        #[arg(long, value_name = "ZIP", value_parser = bundle::zip_name)]
        out: PathBuf,
        #[command(flatten)]
        options: Options,
    },
    #[command(hide = true)]
    Run {
        #[arg(long)]
        exercise: String,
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
    #[command(flatten)]
    scale: ScaleOptions,
    /// The memory that you give the autograder in Gradescope's settings
    #[arg(long, value_name = "MB", default_value_t = 768, value_parser = clap::value_parser!(u64).range(384..))]
    container_mb: u64,
}

impl Options {
    fn for_exercise(self, exercise: String) -> Settings {
        Settings { exercise, scale: self.scale.into(), container_mb: self.container_mb }
    }
}

impl Autograder {
    pub fn run(self, tools: Embedded) -> Result<Exit> {
        let announcement = match self {
            Self::Gradescope { exercise, out, options } => {
                autograder::write_upload(&options.for_exercise(exercise), &out, tools)?
            }
            Self::Run { exercise, options, submission, results } => autograder::run_in_container(
                &options.for_exercise(exercise),
                submission.as_deref(),
                results.as_deref(),
            )?,
        };
        for line in &announcement.lines {
            println!("{line}");
        }
        Ok(announcement.exit)
    }
}
