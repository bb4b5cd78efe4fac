use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use anstream::println;
use anyhow::{Result, bail};
use casebook_engine::exercise::Scope;
use casebook_engine::hash;
use casebook_engine::report::{diff, failure, visible};
use casebook_engine::runner::Purpose;
use casebook_engine::value::{Rules, Value};
use casebook_engine::words::counted;

use crate::course::Course;
use crate::exit::Exit;
use crate::record::{self, Evidence, Hashes, Record, Recorded};
use crate::run::Run;
use crate::{build, files};

/// Compare a record with the files, then with a new run
#[derive(clap::Args)]
pub struct Verify {
    /// An observations.json, or its folder
    record: PathBuf,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        let path = if self.record.is_dir() { self.record.join(record::FILE_NAME) } else { self.record };
        let old = Record::read(&path)?;
        match old.evidence {
            Evidence::HandTrace => {
                bail!("this record is a hand trace: nothing was executed, so nothing can be verified")
            }
            _ if old.evidence == Evidence::None || old.observations.is_empty() => {
                bail!("this record holds no run, so nothing can be verified")
            }
            _ => {}
        }
        let course = Course::here()?;
        let entry = course.entry(&old.exercise)?;
        // Before the build, which one of these very changes may stop.
        let mut differences = report_changed_files(&course, &old.source_sha256);
        let sources = record::source_hashes(&entry.home)?;
        let ready = build::one(&course, entry)?;
        let exercise = &ready.exercise;

        let mut recorded = HashMap::new();
        for observation in &old.observations {
            let name = [&old.exercise, &observation.implementation, &observation.table, &observation.id];
            let name = name.map(String::as_str).join("::");
            if recorded.insert(name.clone(), observation).is_some() {
                differences += report("recorded twice", &name);
            }
        }
        let mut slots = exercise.slots(Scope::Public);
        slots.retain(|&slot| !old.partial || recorded.contains_key(&exercise.test_name(slot)));
        let run = Run::of(exercise, &ready.runnable.runner(Purpose::Record), &slots)?;
        let new = Record::executed(&run, &sources)?;
        for path in new.source_sha256.keys().filter(|path| !old.source_sha256.contains_key(*path)) {
            differences += report("file not in the record", path);
        }
        for (slot, now) in slots.iter().zip(&new.observations) {
            let name = exercise.test_name(*slot);
            match recorded.remove(&name).map(|then| changes(then, now, &exercise.case(slot.at).rules)) {
                None => differences += report("observation not in the record", &name),
                Some(changes) if changes.is_empty() => {}
                Some(changes) => {
                    differences += report("observation differs", &name);
                    println!("  {}", changes.trim_end().replace('\n', "\n  "));
                }
            }
        }
        for name in recorded.keys().collect::<BTreeSet<_>>() {
            differences += report("recorded, but there is no such test", name);
        }
        if old.generation != new.generation {
            differences += report("generation differs", &format!("it is now {}", exercise.declarations.generation));
        }
        if old.result != new.result {
            differences +=
                report("result differs", &format!("recorded {}, now {}", old.result.name(), new.result.name()));
        }
        if differences > 0 {
            println!("not verified: {}", counted(differences, "difference"));
        } else {
            let some = if new.partial { " (only some of the public tests)" } else { "" };
            println!(
                "verified: {} and {}{some} are as recorded; the result is {}",
                counted(new.source_sha256.len(), "file"),
                counted(new.observations.len(), "observation"),
                new.result.name()
            );
        }
        Ok(Exit::differs_if(differences > 0))
    }
}

/// Prints one difference, and counts it.
fn report(what: &str, name: &str) -> usize {
    println!("{what}: {}", visible::line(name));
    1
}

fn report_changed_files(course: &Course, recorded: &Hashes) -> usize {
    let changed = recorded.iter().map(|(path, hash)| {
        let bytes =
            Some(path).filter(|path| files::stays_inside(path)).map(|path| files::read(&course.root.join(path)));
        match bytes {
            Some(Ok(bytes)) if hash::sha256(&bytes) == *hash => 0,
            Some(Ok(_)) => report("file differs", path),
            _ => report("file is missing", path),
        }
    });
    changed.sum()
}

/// The value of an outcome that is a return and nothing else.
fn returned(actual: &Value) -> Option<&Value> {
    actual.get("returns").filter(|_| matches!(actual, Value::Object(members) if members.len() == 1))
}

/// Empty if the two agree by the case's own rules.
fn changes(then: &Recorded, now: &Recorded, rules: &Rules) -> String {
    let mut out = String::new();
    let labels = ["recorded", "now"];
    let old = &then.actual.0;
    let new = &now.actual.0;
    match (returned(old), returned(new)) {
        (Some(old), Some(new)) if rules.equal(old, new) => {}
        (Some(old), Some(new)) => out += &failure::field("actual", &diff::values(labels, old, new, rules)),
        _ if old != new => out += &failure::field("actual", &diff::values(labels, old, new, &Rules::default())),
        _ => {}
    }
    let fields = [
        ("input", then.input == now.input),
        ("expected", then.expected == now.expected),
        ("error", then.error == now.error),
        ("panics", then.panics == now.panics),
        ("check", then.check == now.check),
        // A problem may quote a number that is free to move within the tolerance.
        (
            "problems",
            if old == new { then.problems == now.problems } else { then.problems.len() == now.problems.len() },
        ),
        ("passed", then.passed == now.passed),
        ("as_declared", then.as_declared == now.as_declared),
    ];
    let changed: Vec<_> = fields.iter().filter(|(_, same)| !same).map(|(name, _)| *name).collect();
    if !changed.is_empty() {
        out += &failure::field("changed", &changed.join(", "));
    }
    out
}
