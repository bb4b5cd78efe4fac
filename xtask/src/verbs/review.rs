//! `cargo xtask review` shows the proposed patches.

use anstream::println;
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_course::student::review::{self, Patch};
use casebook_engine::report::{FAINT, STRONG, visible};

/// Show each proposed patch as a diff against the candidate, under its summary
#[derive(clap::Args)]
pub struct Review {
    exercise: String,
}

impl Review {
    pub fn run(self) -> Result<Exit> {
        let home = review::run(&self.exercise, show)?;
        if let Some(table) = home.own_table() {
            let table = visible::line(table);
            println!("{FAINT}Each passes every public case. To refute one, add a case that it fails to {table}.");
            println!("`{}` says which are still standing.{FAINT:#}", home.test_command());
        }
        Ok(Exit::Done)
    }
}

fn show(patch: Patch) {
    println!("{STRONG}{}{STRONG:#}", visible::line(&patch.name));
    for line in &patch.summary {
        let indented = format!("  {}", visible::line(line));
        println!("{}", indented.trim_end());
    }
    for diff in &patch.diffs {
        println!("\n{diff}");
    }
    println!();
}
