//! Builds and runs what is about to be handed in, as grading will.

use anstream::{print, println};
use anyhow::Result;
use casebook_engine::build_dir::BuildDir;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::home::Home;
use casebook_engine::outcome::Outcome;
use casebook_engine::report::{self, BAD, NOTICE, diagnosis, errors, failure, visible};
use casebook_engine::runner::Purpose;
use casebook_engine::table::{HandedIn, Own};

use crate::course::{Course, Entry};
use crate::handed_out;
use crate::language::Recipe;
use crate::plumbing::exit::Exit;
use crate::plumbing::tree::{self, Tree};
use crate::running::build::{self, Ready};
use crate::running::run::Run;

const INVALID_CASE: &str = "that case would be invalid";
const CHANGED_SIGNATURE: &str = "the cases cannot call your code. If you changed a signature, or renamed or removed \
                                 something public, put it back as `candidate` has it.";

/// Builds `work` among the files as handed out, as grading will, and says how it fares.
pub(crate) fn check(
    course: &Course,
    entry: &Entry,
    mut recipe: Box<dyn Recipe>,
    work: &Tree,
    table: Option<&Vec<u8>>,
) -> Result<Exit> {
    let mut notes = diagnosis::misplaced_edits(&entry.home);
    let given = entry.home.handed_out().cloned().unwrap_or_default();
    for name in recipe.keep_to(&given) {
        let work = entry.home.conventions.words.work;
        notes.push(format!("grading does not give {work} the dependency `{name}` that you added."));
    }
    let mut originals = handed_out::originals(entry)?;
    originals.retain(|path, _| !entry.is_in_implementation(path, REPAIRED));
    let mut fixtures = handed_out::differing(&course.root, &originals);
    fixtures.retain(|path| path.starts_with("fixtures/"));
    notes.extend(fixtures.iter().map(|path| format!("grading uses {} as it was handed out.", visible::line(path))));
    let build_dir = build::temporary_dir(course, entry)?;
    let (sources, data): (Tree, Tree) = originals.into_iter().partition(|(path, _)| given.sources.contains(path));
    let exit = match recipe.build(build_dir.clone(), &[&sources, work])? {
        Err(errors) => {
            let part = if given.own_table.is_some() { "its repair" } else { "it" };
            println!("{errors}{}: {BAD}does not compile as submitted, so {part} would score 0{BAD:#}", entry.name());
            if blames_only_the_callers(entry, &errors) {
                notes.push(CHANGED_SIGNATURE.to_owned());
            }
            if let Some(hint) = failure::hint_for_compiling(&entry.home) {
                notes.push(hint);
            }
            if table.is_some() {
                notes.push("your cases are marked all the same, though they could not be checked here.".to_owned());
            }
            Exit::Differs
        }
        Ok(runnable) => {
            // The tables are staged only now, since in grading the compiler cannot read one.
            tree::stage(&data, &build_dir.sources())?;
            let home =
                Home { root: build_dir.sources(), dir: build_dir.sources().join(entry.path("")), ..entry.home.clone() };
            let ready = Ready::open(&home, runnable, |_| false).map_err(|unready| unready.into_error(entry))?;
            run_as_graded(entry, &ready, table, &mut notes)?
        }
    };
    for note in notes {
        println!("  {NOTICE}note{NOTICE:#}: {note}");
    }
    Ok(exit)
}

/// Runs the tables as they were handed out, which `ready` has, and the student's own `table`.
fn run_as_graded(entry: &Entry, ready: &Ready, table: Option<&Vec<u8>>, notes: &mut Vec<String>) -> Result<Exit> {
    let hidden_cases = entry.home.handed_out().map_or(0, |given| given.hidden_cases);
    let mut exercise = ready.exercise.clone();
    // Each error in the student's table comes with what it would cost.
    let mut table_errors = Vec::new();
    match table.map(|bytes| HandedIn::read(&exercise.home, &exercise.tables, bytes)) {
        Some(Ok(handed)) => {
            for invalid in &handed.invalid_cases {
                table_errors.push((errors::one(&invalid.error), INVALID_CASE));
            }
            exercise = exercise.with_own_table(handed.table);
        }
        Some(Err(error)) => table_errors.push((errors::one(&error), "your cases would score 0")),
        None => {}
    }
    let runner = ready.runnable.runner(Purpose::Record);
    let run = Run::of(&exercise, &runner, &exercise.usual_slots())?;
    let words = diagnosis::of_public_cases(&exercise, &run.verdicts(), hidden_cases);
    println!("{}", words.unwrap_or_else(|| run.failures()).trim_end());
    let (own, public): (Vec<_>, Vec<_>) = run.undeclared().partition(|(slot, _)| exercise.table(slot.at).own.is_some());
    for (slot, _) in &public {
        println!("  fails {}", visible::line(&exercise.case_name(slot.at)));
    }
    let cannot_call = public.iter().any(|(_, seen)| match &seen.call.outcome {
        Outcome::DoesNotCompile(errors) => blames_only_the_callers(entry, errors),
        _ => false,
    });
    if cannot_call {
        notes.push(CHANGED_SIGNATURE.to_owned());
    }
    // A table that could not be read is not an empty one.
    if table_errors.is_empty() || exercise.own_table().is_some_and(|(at, _)| !exercise.tables[at].cases.is_empty()) {
        print!("{}", report::own::so_far(&exercise, &run.verdicts_with_review(&runner)?));
    }
    for (slot, seen) in own.iter().filter(|(_, seen)| seen.verdict.is_undecided()) {
        table_errors.push((failure::account(&exercise, *slot, seen), INVALID_CASE));
    }
    for (error, cost) in &table_errors {
        println!("{}\n{BAD}{cost}{BAD:#}", error.trim_end());
    }
    let is_empty_or_cut = |(at, own): (usize, &Own)| exercise.tables[at].cases.is_empty() || !own.left_out.is_empty();
    let has_failed = !exercise.is_testing_alone() && (!own.is_empty() || !public.is_empty());
    let is_undecided = public.iter().any(|(_, seen)| seen.verdict.is_undecided());
    Ok(if is_undecided {
        Exit::CouldNotRun
    } else {
        Exit::differs_if(has_failed || !table_errors.is_empty() || exercise.own_table().is_some_and(is_empty_or_cut))
    })
}

/// Says whether the compiler finds the student's own files sound, and only the code that calls them at fault.
fn blames_only_the_callers(entry: &Entry, errors: &Diagnostics) -> bool {
    let mut files = errors.errors().iter().flat_map(|error| &error.files);
    !files.any(|file| entry.is_in_implementation(&file.replace('\\', "/"), REPAIRED))
}
