//! Rewrites the `fails` entries of an exercise's tables to what its flawed implementations do.

pub(crate) mod describe;
pub mod edit;

use std::collections::BTreeMap;

use anstream::{eprint, eprintln, print, println};
use anyhow::{Context, Result, anyhow, ensure};
use casebook_course::build::{Built, Ready};
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_course::run::Run;
use casebook_engine::exercise::{Exercise, Scope, Slot};
use casebook_engine::report::{failure, transcript};
use casebook_engine::runner::{Observation, Purpose};
use casebook_engine::table::{self, Kind, MAX_FILE_BYTES};
use casebook_engine::words::counted;

use crate::languages;
use casebook_course::table_text::Draft;

/// Pins nothing unless the repair meets every case.
pub fn pin_exercise(course: &Course, name: &str) -> Result<Exit> {
    course.refuse_handout("pin")?;
    let entry = course.entry(name)?;
    let runnable = Built::of(course, &[entry])?.runnable(entry);
    let open = |runnable| Ready::open(&entry.home, runnable, |error| error.about_pins);
    let mut ready = runnable.and_then(open).map_err(|unready| unready.into_error(entry))?;
    if list_tests(&ready)? {
        ready = open(ready.runnable).map_err(|unready| unready.into_error(entry))?;
    }
    let exercise = &ready.exercise;
    let mut run = Run::fresh(&ready, Scope::All)?;
    let mut stale: Vec<_> = run.undeclared().cloned().collect();
    run.seen.retain(|(slot, seen)| slot.implementation == exercise.repaired() || seen.verdict.is_undecided());
    if run.exit() != Exit::Done {
        eprint!("{}", run.failures());
        eprintln!("nothing was pinned: the repair has to meet every case first");
        return Ok(run.exit());
    }
    stale.sort_by_key(|(slot, _)| slot.at);
    print!("{}", rewrite_tables(exercise, &stale)?);

    // A pin is only worth having if the next run gives it too.
    let ready = match Ready::open(&entry.home, ready.runnable.clone(), |_| false) {
        Ok(ready) => ready,
        Err(unready) => {
            eprintln!("{unready}");
            return Ok(Exit::Differs);
        }
    };
    if stale.is_empty() {
        println!("{}: every pin matches; nothing changed", entry.name());
        return Ok(Exit::Done);
    }
    let again = Run::fresh(&ready, Scope::All)?;
    println!("{}: changed {}", entry.name(), counted(stale.len(), "pin"));
    match again.transcript() {
        None => {
            eprint!("{}", again.failures());
            eprintln!("these outcomes differ from run to run: use `unordered`, `tolerance` or a shorter text");
        }
        Some(text) if course.file.is_some() && transcript::compare_with_reference(&entry.home, &text).is_err() => {
            println!("next: `{} bless {}`", entry.home.conventions.words.verb_command, entry.name());
        }
        Some(_) => {}
    }
    Ok(again.exit())
}

/// Gives each test that has no case one, and says whether there was any.
fn list_tests(Ready { exercise, runnable }: &Ready) -> Result<bool> {
    let runner = runnable.runner(Purpose::Record);
    let mut has_written = false;
    for table in exercise.tables.iter().filter(|table| table.kind == Kind::Test) {
        let listing = exercise.tests_of(table, &runner).map_err(|error| anyhow!(error.problem))?;
        let path = &table.source.path;
        let unlisted = table.unlisted(&listing);
        if !unlisted.is_empty() {
            files::rewrite(&table.path, &edit::with_cases(&table.source.text, &unlisted)?)?;
            println!("{path}: added {} of {}", counted(unlisted.len(), "test"), table.function);
            has_written = true;
        }
        let ungraded: Vec<_> =
            listing.ignored.into_iter().filter(|id| table.cases.iter().all(|case| case.id != *id)).collect();
        if !ungraded.is_empty() {
            println!("note: {} ignores these, so they are not graded: {}", table.function, ungraded.join(", "));
        }
    }
    Ok(has_written)
}

/// Gives the lines that tell of the changes. It writes no table unless it can write them all.
pub(crate) fn rewrite_tables(exercise: &Exercise, stale: &[(Slot, Observation)]) -> Result<String> {
    let mut changes: BTreeMap<usize, edit::Changes> = BTreeMap::new();
    let mut shown = String::new();
    for (slot, observation) in stale {
        let name = exercise.implementation(*slot);
        let case = exercise.case(slot.at);
        let pin = if observation.verdict.passed() { None } else { Some(pin_for(exercise, *slot, observation)?) };
        shown += &format!("{}\n", exercise.test_name(*slot));
        for (label, pin) in [("  was", case.pin(name)), ("  now", pin.as_ref())] {
            shown += &failure::field(label, &pin.map_or("no pin".to_owned(), failure::what_is_pinned));
        }
        let pins = changes.entry(slot.at.table).or_default().entry(slot.at.case).or_default();
        pins.push((name.to_owned(), pin.map(|pin| Draft::of(&pin.to_value()))));
    }
    let mut texts = Vec::new();
    for (table, changes) in changes.iter().map(|(table, changes)| (&exercise.tables[*table], changes)) {
        let path = &table.source.path;
        let text = edit::apply(&table.source.text, changes)?;
        ensure!(
            text.len() <= MAX_FILE_BYTES,
            "with these pins {path} would be past the size limit; nothing was pinned"
        );
        ensure!(files::read_text(&table.path)? == table.source.text, "{path} changed during the run; run it again");
        texts.push((&table.path, text));
    }
    texts.iter().try_for_each(|(path, text)| files::rewrite(path, text))?;
    Ok(shown)
}

fn pin_for(exercise: &Exercise, slot: Slot, observation: &Observation) -> Result<table::Pin> {
    let outcome = &observation.call.outcome;
    if exercise.home.conventions.is_adopted()
        && exercise.case(slot.at).kind == Kind::Test
        && let Some(pin) = describe::by_its_opening(languages::of(&exercise.home), observation)
    {
        return Ok(pin);
    }
    describe::of(languages::of(&exercise.home), outcome, &exercise.case(slot.at).rules).with_context(|| {
        format!("nothing was pinned: {} gives {}", exercise.test_name(slot), failure::what_happened(outcome, None))
    })
}
