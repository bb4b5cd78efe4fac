//! Reference transcripts, written or checked from a run.

use anstream::{eprint, eprintln, println};
use anyhow::Result;
use casebook_course::build::{self, Ready};
use casebook_course::course::{Course, Entry};
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_course::run::Run;
use casebook_engine::exercise::Scope;
use casebook_engine::report::{BAD, diff, transcript};
use casebook_engine::text;

pub(crate) fn bless(course: &Course, entries: &[&Entry], only_check: bool) -> Result<Exit> {
    let exits = entries.iter().zip(build::all(course, entries)?).map(|(entry, ready)| {
        let done = ready.map_err(|unready| unready.into_error(entry)).and_then(|ready| bless_one(&ready, only_check));
        done.unwrap_or_else(|error| {
            eprintln!("{BAD}error{BAD:#}: {error:#}\n");
            println!("{}: not run, so its transcript is left as it was", entry.name());
            Exit::CouldNotRun
        })
    });
    Ok(exits.max().unwrap_or(Exit::Done))
}

fn bless_one(ready: &Ready, only_check: bool) -> Result<Exit> {
    let home = &ready.exercise.home;
    let run = Run::fresh(ready, Scope::All)?;
    let Some(text) = run.transcript() else {
        eprint!("{}", run.failures());
        println!("{}: not as declared, so its transcript is left as it was", home.name);
        return Ok(run.exit());
    };
    let path = home.transcript_path();
    match transcript::compare_with_reference(home, &text) {
        Ok(()) => println!("{}: up to date", home.name),
        Err(shortfall) if only_check => {
            println!("{}: {shortfall}", home.name);
            return Ok(Exit::Differs);
        }
        Err(_) => {
            let old = files::read_text(&path);
            files::write(&path, &text)?;
            println!("{}: wrote {}", home.name, home.relative(&path));
            if let Ok(old) = old {
                println!("{}", diff::texts(["before", "now"], &text::with_lf(&old), &text));
            }
        }
    }
    Ok(Exit::Done)
}
