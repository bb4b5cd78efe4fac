//! Runs an exercise's cases as the tests of a Rust test binary.

mod debug;
mod options;
mod session;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use casebook_engine::declarations::CANDIDATE;
use casebook_engine::exercise::{Exercise, Scope};
use casebook_engine::home::{Enclosure, Home};
use casebook_engine::protocol::{WORKER_FLAG, WORKER_VARIABLE};
use casebook_engine::report::{BAD, diagnosis, errors, summary};
use casebook_engine::runner::{Purpose, Runner};
use casebook_rust::freshness;
use libtest_mimic::Trial;

use self::options::Options;
use self::session::Session;
use crate::worker::{self, Suite};

/// What libtest exits with when anything fails.
const FAILURE: u8 = 101;

pub fn main(suite: &'static Suite) -> ExitCode {
    let is_flagged = std::env::args_os().nth(1).is_some_and(|argument| argument == WORKER_FLAG);
    if is_flagged || std::env::var_os(WORKER_VARIABLE).is_some() {
        worker::serve(suite);
    }
    run(suite).unwrap_or_else(|message| {
        anstream::eprintln!("{message}");
        ExitCode::from(FAILURE)
    })
}

fn error(message: impl std::fmt::Display) -> String {
    format!("{BAD}error{BAD:#}: {message}")
}

fn run(suite: &'static Suite) -> Result<ExitCode, String> {
    let options = Options::parse(std::env::args_os().map(|word| word.to_string_lossy().into_owned())).map_err(error)?;
    options.color().write_global();
    let (exercise, runner) = open(suite)?;
    if let Some(case) = &options.debug {
        runner.dismiss();
        debug::run_here(suite, &exercise, case).map_err(error)?;
        // This run gives no verdict, so no script may take it for a pass.
        return Ok(ExitCode::from(FAILURE));
    }
    // Trials must be `'static`, and the process ends with the session.
    let session: &Session = Box::leak(Box::new(Session::new(exercise, runner, options)));
    let conclusion = libtest_mimic::run(&session.options.arguments, trials(session).map_err(error)?);
    let is_whole = conclusion.num_filtered_out == 0 && conclusion.num_ignored == 0;
    if !session.options.is_read_by_a_tool() && session.has_run_all() {
        session.review().map_err(error)?;
    }
    session.runner.dismiss();
    let closing = match session.exercise.home.handed_out() {
        _ if session.options.is_read_by_a_tool() => None,
        // Part of a run can say nothing of the cases that it left out.
        Some(_) if session.exercise.own_table().is_some() && !session.has_run_all() => None,
        Some(_) => diagnosis::for_student(&session.exercise, &session.verdicts()),
        None => is_whole.then(|| summary::render(&session.exercise, &session.verdicts())),
    };
    if let Some(closing) = closing {
        let _ = writeln!(anstream::stdout(), "{closing}");
    }
    Ok(conclusion.exit_code())
}

fn open(suite: &Suite) -> Result<(Exercise, Runner), String> {
    // Cargo's present name for the folder wins, since the course may have moved since it was built.
    let named_by_cargo = std::env::var("CARGO_PKG_NAME").is_ok_and(|name| name == suite.package);
    let dir = std::env::var_os("CARGO_MANIFEST_DIR").filter(|_| named_by_cargo).unwrap_or(suite.manifest_dir.into());
    let home = Home::find(suite.package, &PathBuf::from(dir), &casebook_rust::CONVENTIONS).map_err(error)?;
    let executable =
        std::env::current_exe().map_err(|cause| error(format!("cannot find this test binary: {cause}")))?;
    let stale = freshness::discard_stale_build(&executable, &home.dir).map_err(|cause| {
        error(format!(
            "cannot tell whether this build is up to date: {cause}.\n\
             No case was run. Run the tests with cargo, where it built them; `cargo clean -p {}` starts anew.",
            home.name
        ))
    })?;
    if let Some(source) = stale {
        return Err(error(format!(
            "{} has changed, but cargo did not rebuild it, as happens when a file is replaced by an older one.\n\
             No case was run. The stale build is now discarded: run the same command again.",
            home.relative(&source)
        )));
    }
    let declarations = suite.declarations();
    let runnable = casebook_rust::of_this_test_binary(&executable, &home).map_err(error)?;
    let runner = runnable.with_apart(declarations.apart.clone()).runner(Purpose::Feedback);
    match Exercise::load(home, declarations, &runner) {
        (exercise, found) if found.is_empty() => Ok((exercise, runner)),
        (exercise, found) => Err(errors::all(&exercise.home.name, &found)),
    }
}

fn trials(session: &'static Session) -> Result<Vec<Trial>, String> {
    let Session { exercise, options, .. } = session;
    let mut slots = exercise.usual_slots();
    if exercise.home.handed_out().is_some()
        && options.asks_for(CANDIDATE)
        && let Some(candidate) = exercise.declarations.position(CANDIDATE)
    {
        slots.extend(exercise.slots_of(candidate, Scope::Public));
    }
    let mut tests: Vec<_> = slots.into_iter().map(|slot| (exercise.test_name(slot), Some(slot))).collect();
    if matches!(exercise.home.enclosure, Enclosure::Course) {
        tests.push((format!("{}::transcript", exercise.home.name), None));
    }
    options.require_exact_names(&exercise.home.name, &tests.iter().map(|(name, _)| &**name).collect::<Vec<_>>())?;
    let trial = |(name, slot): (String, Option<_>)| match slot {
        _ if !options.selects(&name) => Options::left_out(),
        Some(slot) => Trial::test(name, move || Ok(session.test_case(slot)?)),
        None => Trial::test(name, || Ok(session.test_transcript()?)),
    };
    Ok(tests.into_iter().map(trial).collect())
}
