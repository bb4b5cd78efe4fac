//! `cargo xtask audit`.

use anstream::{eprintln, println};
use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_engine::report::BAD;
use casebook_teach::authoring::audit::audit_course;

use super::format::Format;

/// Find what the cases do not test, by running them on small wrong variants of the repair
///
/// A survivor gives exit 1. One that cannot differ from the repair can be excused, with a reason, in the
/// exercise's audit.json; each survivor is shown with the excuse to fill in.
#[derive(clap::Args)]
pub struct Audit {
    /// [default: every exercise]
    exercise: Option<String>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Audit {
    pub fn run(self) -> Result<Exit> {
        let report = audit_course(&Course::here()?, self.exercise.as_deref(), |audited| match audited {
            Ok(findings) if self.format == Format::Text => println!("{}", findings.render()),
            Ok(_) => {}
            Err(error) => eprintln!("{BAD}error{BAD:#}: {error:#}\n"),
        })?;
        if self.format == Format::Json {
            println!("{}", serde_json::to_string_pretty(&report)?);
        }
        Ok(report.exit())
    }
}
