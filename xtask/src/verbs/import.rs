//! `cargo xtask import`.

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_engine::words::counted;
use casebook_teach::authoring::import::import_tables;

/// Turn a file of Exercism's canonical data into one table for each property
#[derive(clap::Args)]
pub struct Import {
    /// A canonical-data.json
    file: PathBuf,
    /// The folder for the tables, such as an exercise's cases/
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Require each error's message. Without this, any error meets a case that expects one
    #[arg(long)]
    keep_errors: bool,
}

impl Import {
    pub fn run(self) -> Result<Exit> {
        let imported = import_tables(&self.file, &self.out, self.keep_errors)?;
        for table in &imported.tables {
            println!("{}: {} for `{}`", files::shown(&table.path), counted(table.cases, "case"), table.signature);
            for note in &table.notes {
                println!("  note: {note}");
            }
        }
        if imported.superseded > 0 {
            println!("left out {}", counted(imported.superseded, "superseded case"));
        }
        Ok(Exit::Done)
    }
}
