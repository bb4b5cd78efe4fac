//! `cargo xtask reset` starts an exercise over.

use anstream::print;
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_course::student::reset;

/// Put an exercise back as it was handed out, keeping a backup of your work
#[derive(clap::Args)]
pub struct Reset {
    exercise: String,
}

impl Reset {
    pub fn run(self) -> Result<Exit> {
        let mut log = String::new();
        let result = reset::run(&std::env::current_dir()?, &self.exercise, &mut log);
        print!("{log}");
        result?;
        Ok(Exit::Done)
    }
}
