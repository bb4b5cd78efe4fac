//! The options by which `grade` and `autograder` turn outcomes into a score.

use casebook_teach::formats::sheet;
use casebook_teach::marking::{Scale, Scoring, rounded};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum ScoringRule {
    /// The points mended, less the points broken, over the points that the candidate fails
    Repair,
    /// The plain share of the points
    Cases,
}

impl From<ScoringRule> for Scoring {
    fn from(rule: ScoringRule) -> Self {
        match rule {
            ScoringRule::Repair => Self::Repair,
            ScoringRule::Cases => Self::Cases,
        }
    }
}

/// How a submission's outcomes become a score.
#[derive(clap::Args)]
pub struct ScaleOptions {
    #[arg(long, value_enum, default_value = "repair")]
    scoring: ScoringRule,
    /// Full marks for each exercise
    #[arg(long, value_name = "POINTS", default_value = "100", value_parser = full_marks)]
    max_score: f64,
}

impl From<ScaleOptions> for Scale {
    fn from(options: ScaleOptions) -> Self {
        Self { scoring: options.scoring.into(), max_score: options.max_score }
    }
}

pub fn full_marks(text: &str) -> Result<f64, &'static str> {
    let points = sheet::number(text).filter(|points| (0.01..=1e6).contains(points));
    points.map(rounded).ok_or("give a number from 0.01 to 1000000")
}
