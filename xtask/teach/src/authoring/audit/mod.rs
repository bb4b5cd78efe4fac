//! Finds what an exercise's tables do not test, by running them on small wrong variants of its repair.

mod findings;
mod warnings;

use anyhow::Result;
use casebook_course::build::Built;
use casebook_course::course::{Course, Entry};
use casebook_course::exit::Exit;
use casebook_course::run::Run;
use casebook_engine::exercise::Scope;
use casebook_engine::report;
use casebook_engine::runner::Purpose;
use serde::Serialize;

pub use self::findings::Findings;
use self::findings::{Finding, Flawed, Score};
use super::variants::excuses::{self, Excuse};
use super::variants::{self, Fate, Tried};
use crate::hunting::spray;

#[derive(Serialize)]
pub struct Report {
    format: u32,
    exercises: Vec<Findings>,
    /// These say why other exercises could not be audited.
    errors: Vec<String>,
}

impl Report {
    pub fn exit(&self) -> Exit {
        let unrun = (!self.errors.is_empty()).then_some(Exit::CouldNotRun);
        self.exercises.iter().map(Findings::exit).chain(unrun).max().unwrap_or(Exit::Done)
    }
}

/// Audits `exercise`, or every one. An audit takes long, so `on_each` hears of each as it ends.
pub fn audit_course(course: &Course, exercise: Option<&str>, on_each: impl Fn(&Result<Findings>)) -> Result<Report> {
    course.refuse_handout("audit")?;
    let entries = course.select(exercise)?;
    let built = Built::of(course, &entries)?;
    let mut report = Report { format: 1, exercises: Vec::new(), errors: Vec::new() };
    for entry in entries {
        let audited = audit(course, entry, &built);
        on_each(&audited);
        match audited {
            Ok(findings) => report.exercises.push(findings),
            Err(error) => report.errors.push(report::plain(&format!("{}: {error:#}", entry.name()))),
        }
    }
    Ok(report)
}

fn audit(course: &Course, entry: &Entry, built: &Built) -> Result<Findings> {
    let name = entry.name();
    let excuses = excuses::read(entry)?;
    let ready = built.require_ready(entry)?;
    let exercise = &ready.exercise;
    let runner = ready.runnable.runner(Purpose::Feedback);
    let run = Run::of(exercise, &runner, &exercise.slots(Scope::All))?;
    run.require_as_declared("it was not audited")?;

    let tried = variants::tried(course, entry, built, exercise)?;
    let mut warnings = warnings::all(&run, &runner, &tried)?;
    let spray = spray::measure(&ready, &run).unwrap_or_else(|error| {
        warnings.push(format!("what random cases would earn is not known: {error:#}"));
        None
    });
    warnings.extend(spray.as_ref().and_then(warnings::of_spray));
    let finding = |(variant, tried): (_, Tried)| {
        let blank = (tried.fate == Fate::Survived).then(|| Excuse::of(entry, &variant));
        let given = blank.as_ref().and_then(|blank| excuses.iter().find(|excuse| excuse.names_the_same(blank)));
        Finding {
            variant,
            fate: if given.is_some() { Fate::Excused } else { tried.fate },
            caught_by: tried.catchers.first().map(|at| exercise.case_name(*at)),
            only_hidden: tried.catchers.first().is_some_and(|at| exercise.table(*at).hidden),
            excuse: given.cloned().or(blank),
        }
    };
    let variants: Vec<_> = tried.into_iter().map(finding).collect();
    let is_used = |excuse: &Excuse| variants.iter().flat_map(|one| &one.excuse).any(|used| used.names_the_same(excuse));
    let flawed = warnings::catchers_of_flawed(&run).into_iter().map(|(name, catchers)| Flawed {
        name: name.to_owned(),
        caught_by: catchers.iter().map(|at| exercise.case_name(*at)).collect(),
    });
    Ok(Findings {
        name: name.to_owned(),
        excuse_file: entry.path(excuses::FILE_NAME),
        score: Score::of(&variants),
        flawed: flawed.collect(),
        stale_excuses: excuses.iter().filter(|excuse| !is_used(excuse)).cloned().collect(),
        variants,
        spray,
        warnings,
    })
}
