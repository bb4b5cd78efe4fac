//! `cargo xtask watch` runs an exercise on every save.

use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_course::student::watch;

/// Run an exercise on every save, and move on when it is done
#[derive(clap::Args)]
pub struct Watch {
    /// [default: the first that is not done]
    exercise: Option<String>,
    /// Look for saves four times a second, for a drive that does not announce them
    #[arg(long)]
    poll: bool,
}

impl Watch {
    pub fn run(self) -> Result<Exit> {
        watch::run(self.exercise.as_deref(), self.poll)?;
        Ok(Exit::Done)
    }
}
