//! `cargo xtask init`.

use std::path::PathBuf;

use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_teach::authoring::init;
use casebook_teach::embedded::Embedded;

/// Start a course, with one small exercise
#[derive(clap::Args)]
pub struct Init {
    #[arg(required_unless_present = "upgrade")]
    dir: Option<PathBuf>,
    /// In an existing course, replace harness/ and xtask/ with this program's, and touch nothing else
    #[arg(long)]
    upgrade: bool,
}

impl Init {
    pub fn run(self, sources: Embedded) -> Result<Exit> {
        let dir = self.dir.unwrap_or(".".into());
        if self.upgrade { init::upgrade_course(&dir, sources) } else { init::start_course(&dir, sources) }
    }
}
