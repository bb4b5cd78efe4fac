//! `cargo xtask update` merges a newer handout.

use std::path::PathBuf;

use anstream::print;
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_course::student::update;

/// Merge a newer handout into this one, keeping your work
#[derive(clap::Args)]
pub struct Update {
    /// The new handout's folder or zip
    handout: PathBuf,
    /// Merge it even if it is older than yours, or lacks some of your exercises and has no new one
    #[arg(long)]
    even_if_older: bool,
}

impl Update {
    pub fn run(self) -> Result<Exit> {
        let merged = update::run(&std::env::current_dir()?, &self.handout, self.even_if_older)?;
        print!("{}", merged.render());
        Ok(Exit::Done)
    }
}
