use anstream::println;
use anyhow::{Result, bail};
use casebook_course::course::Course;
use casebook_course::exit::Exit;

use super::scaffold;
use super::template::Extras;

/// Add an exercise that passes at once, to rewrite into your own
#[derive(clap::Args)]
pub struct New {
    /// As in week-02/rounding
    #[arg(value_name = "WEEK/NAME")]
    place: String,
    #[command(flatten)]
    extras: Extras,
}

impl New {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        course.require_original("new")?;
        let parts: Vec<_> = self.place.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        let (&[week, name] | &["exercises", week, name]) = &parts[..] else {
            bail!("give a week and a name, as in `cargo xtask new week-02/rounding`")
        };
        let exit = scaffold::add(&course.root, week, name, self.extras)?;
        let bless = format!("`cargo xtask bless {name}`");
        match exit {
            Exit::Done => {
                println!(
                    "next: edit its README.md, src/, tests/cases.rs and cases/, then `cargo xtask pin {name}` and {bless}"
                )
            }
            _ => println!("the exercise is written; once it builds, run {bless}"),
        }
        Ok(exit)
    }
}
