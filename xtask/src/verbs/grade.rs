//! `cargo xtask grade`

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_teach::grade::Grading;
use casebook_teach::gradebooks::staff_files::Options;

use super::sandbox_options::SandboxOptions;
use super::scoring_options::{ScoringRule, full_marks};

/// Grade a class's submissions by your own tables, hidden ones included
#[derive(clap::Args)]
pub struct Grade {
    /// A course platform's download, or a folder or zip with a folder or zip for each student
    submissions: PathBuf,
    /// The folder for the results. Give the same one again to resume or regrade
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The exercises, their points and the rules, in TOML. Later runs follow it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["exercise", "week", "max_score"])]
    assignment: Option<PathBuf>,
    /// It can be repeated [default: every exercise]
    #[arg(long, value_name = "NAME")]
    exercise: Vec<String>,
    /// By name or number
    #[arg(long, conflicts_with = "exercise")]
    week: Option<String>,
    /// [default: repair]
    #[arg(long, value_enum)]
    scoring: Option<ScoringRule>,
    /// Full marks for each exercise [default: 100]
    #[arg(long, value_name = "POINTS", value_parser = full_marks)]
    max_score: Option<f64>,
    /// Fill in a copy of this export from Canvas, Moodle, Blackboard or Brightspace
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Classroom 50's roster, which says whose each clone is. Later runs follow it
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// A CSV of marks, changes, extensions, partners and comments. It can be repeated, and later runs follow each
    #[arg(long, value_name = "FILE")]
    adjust: Vec<PathBuf>,
    /// Compile and run every submission again, even one that has not changed
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    sandbox: SandboxOptions,
}

impl Grade {
    pub fn run(self) -> Result<Exit> {
        let options = Options {
            assignment: self.assignment,
            exercise: self.exercise,
            week: self.week,
            scoring: self.scoring.map(Into::into),
            max_score: self.max_score,
            gradebook: self.gradebook,
            column: self.column,
            roster: self.roster,
            adjust: self.adjust,
        };
        let grading = Grading {
            submissions: self.submissions,
            out: self.out,
            options,
            fresh: self.fresh,
            sandbox: self.sandbox.into(),
        };
        let announcement = grading.run(|line| println!("{line}"))?;
        for line in &announcement.lines {
            println!("{line}");
        }
        Ok(announcement.exit)
    }
}
