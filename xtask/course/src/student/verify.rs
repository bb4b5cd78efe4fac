//! Compares a record with the files, and then with a new run.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Result, bail};
use casebook_engine::exercise::Scope;
use casebook_engine::hash;
use casebook_engine::report::{diff, failure};
use casebook_engine::runner::Purpose;
use casebook_engine::value::{Rules, Value};

use crate::course::Course;
use crate::plumbing::files;
use crate::running::build;
use crate::running::record::{self, Evidence, Hashes, Record, Recorded};
use crate::running::run::Run;

pub struct Difference<'a> {
    pub kind: &'static str,
    /// This names the file or the test, or says how the two differ.
    pub subject: &'a str,
    /// Only an observation that differs has details.
    pub details: Option<&'a str>,
}

pub struct Verification {
    pub differences: usize,
    /// This is the record of the new run.
    pub record: Record,
}

/// Verifies the record at `path`, or in that folder. `show` gets each difference at once, since a later step may fail.
pub fn run(path: &Path, show: &dyn Fn(Difference)) -> Result<Verification> {
    let old = read_executed(path)?;
    let course = Course::here()?;
    let entry = course.entry(&old.exercise)?;
    let mut differences = Differences { show, count: 0 };
    // The files come before the build, which one of these very changes may stop.
    compare_files(&course, &old.source_sha256, &mut differences);
    let sources = record::source_hashes(&entry.home)?;
    let ready = build::one(&course, entry)?;
    let exercise = &ready.exercise;

    let mut recorded = HashMap::new();
    for observation in &old.observations {
        let name = [&old.exercise, &observation.implementation, &observation.table, &observation.id];
        let name = name.map(String::as_str).join("::");
        if recorded.insert(name.clone(), observation).is_some() {
            differences.add("recorded twice", &name);
        }
    }
    let mut slots = exercise.slots(Scope::Public);
    slots.retain(|&slot| !old.partial || recorded.contains_key(&exercise.test_name(slot)));
    let run = Run::of(exercise, &ready.runnable.runner(Purpose::Record), &slots)?;
    let new = Record::executed(&run, &sources)?;
    for path in new.source_sha256.keys().filter(|path| !old.source_sha256.contains_key(*path)) {
        differences.add("file not in the record", path);
    }
    for (slot, now) in slots.iter().zip(&new.observations) {
        let name = exercise.test_name(*slot);
        let Some(then) = recorded.remove(&name) else {
            differences.add("observation not in the record", &name);
            continue;
        };
        let changes = changes(then, now, &exercise.case(slot.at).rules);
        if !changes.is_empty() {
            differences.add_with_details("observation differs", &name, Some(&changes));
        }
    }
    for name in recorded.keys().collect::<BTreeSet<_>>() {
        differences.add("recorded, but there is no such test", name);
    }
    if old.generation != new.generation {
        differences.add("generation differs", &format!("it is now {}", exercise.declarations.generation));
    }
    if old.result != new.result {
        differences.add("result differs", &format!("recorded {}, now {}", old.result.name(), new.result.name()));
    }
    Ok(Verification { differences: differences.count, record: new })
}

struct Differences<'a> {
    show: &'a dyn Fn(Difference),
    count: usize,
}

impl Differences<'_> {
    fn add(&mut self, kind: &'static str, subject: &str) {
        self.add_with_details(kind, subject, None);
    }

    fn add_with_details(&mut self, kind: &'static str, subject: &str, details: Option<&str>) {
        (self.show)(Difference { kind, subject, details });
        self.count += 1;
    }
}

fn read_executed(path: &Path) -> Result<Record> {
    let path = if path.is_dir() { path.join(record::FILE_NAME) } else { path.to_owned() };
    let record = Record::read(&path)?;
    if record.evidence == Evidence::HandTrace {
        bail!("this record is a hand trace: nothing was executed, so nothing can be verified");
    }
    if record.evidence == Evidence::None || record.observations.is_empty() {
        bail!("this record holds no run, so nothing can be verified");
    }
    Ok(record)
}

fn compare_files(course: &Course, recorded: &Hashes, differences: &mut Differences) {
    for (path, hash) in recorded {
        let bytes = if files::stays_inside(path) { files::read(&course.root.join(path)).ok() } else { None };
        match bytes {
            Some(bytes) if hash::sha256(&bytes) == *hash => {}
            Some(_) => differences.add("file differs", path),
            None => differences.add("file is missing", path),
        }
    }
}

/// Gives the value of an outcome that is a return and nothing else.
fn returned(actual: &Value) -> Option<&Value> {
    actual.get("returns").filter(|_| matches!(actual, Value::Object(members) if members.len() == 1))
}

/// Describes how two observations differ. The text is empty if they agree by the case's own rules.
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
