//! `cargo xtask init`.

use std::path::PathBuf;

use super::language::language_name;
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_teach::authoring::init;
use casebook_teach::embedded::Embedded;

/// Start a course, with a small first week
#[derive(clap::Args)]
pub struct Init {
    #[arg(required_unless_present = "upgrade")]
    dir: Option<PathBuf>,
    /// In an existing course, replace harness/ and xtask/ with this program's, and touch no exercise
    #[arg(long)]
    upgrade: bool,
    /// A course in Python needs no Rust, and has no Cargo.toml
    #[arg(long, default_value = "rust", value_parser = language_name(), conflicts_with = "upgrade")]
    language: String,
    /// Leave out the first week, as for a course that you will `adopt`
    #[arg(long, conflicts_with = "upgrade")]
    empty: bool,
}

impl Init {
    pub fn run(self, sources: Embedded) -> Result<Exit> {
        let dir = self.dir.unwrap_or(".".into());
        if self.upgrade {
            init::upgrade_course(&dir, sources)
        } else {
            init::start_course(&dir, &self.language, self.empty, sources)
        }
    }
}
