//! `cargo xtask verify` checks a record.

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_course::student::verify::{self, Difference, Verification};
use casebook_engine::report::visible;
use casebook_engine::words::counted;

/// Compare a record with the files, then with a new run
#[derive(clap::Args)]
pub struct Verify {
    /// An observations.json, or its folder
    record: PathBuf,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        let Verification { differences, record } = verify::run(&self.record, &show)?;
        if differences > 0 {
            println!("not verified: {}", counted(differences, "difference"));
            return Ok(Exit::Differs);
        }
        let some = if record.partial { " (only some of the public tests)" } else { "" };
        println!(
            "verified: {} and {}{some} are as recorded; the result is {}",
            counted(record.source_sha256.len(), "file"),
            counted(record.observations.len(), "observation"),
            record.result.name()
        );
        Ok(Exit::Done)
    }
}

fn show(difference: Difference) {
    println!("{}: {}", difference.kind, visible::line(difference.subject));
    if let Some(details) = difference.details {
        println!("  {}", details.trim_end().replace('\n', "\n  "));
    }
}
