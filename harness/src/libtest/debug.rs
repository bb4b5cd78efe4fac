//! `--debug CASE`: one call of `repaired` in this very process, where a debugger can follow it.

use anstream::println;

use crate::exercise::{CaseRef, Exercise, Scope, Slot};
use crate::report::{NOTICE, argument, failure, some_of};
use crate::shape::REPAIRED;
use crate::text;
use crate::worker::{self, Suite};

pub fn run_here(suite: &Suite, exercise: &Exercise, name: &str) -> Result<(), String> {
    let at = find(exercise, name)?;
    let (function, case) = (&exercise.table(at).function, exercise.case(at));
    let program = std::env::current_exe().unwrap_or_default();
    let command = format!("{} --debug {}", argument(&program.to_string_lossy()), argument(name));
    println!("To step through this call, start a debugger on it, and break in `{function}`:");
    println!("  rust-gdb --args {command}\n  rust-lldb -- {command}\n");
    println!("{}", failure::input(&case.input).trim_end());
    if let Some(outcome) = worker::call_here(suite, REPAIRED, function, &case.input).into_outcome() {
        println!("{}", failure::against_case(case, &outcome));
    }
    println!(
        "{NOTICE}This run is no verdict{NOTICE:#}: it had no limits and no checks, and it never exits with success. \
         `cargo test -p {}` gives the verdict.",
        exercise.home.name
    );
    Ok(())
}

/// By its id, by `TABLE::ID`, or by its test's name.
fn find(exercise: &Exercise, name: &str) -> Result<CaseRef, String> {
    let (cases, implementation) = (exercise.cases(Scope::All), exercise.repaired());
    let is_named = |&&at: &&CaseRef| {
        exercise.case(at).id == name
            || exercise.case_name(at) == name
            || exercise.test_name(Slot { implementation, at }) == name
    };
    match cases.iter().filter(is_named).collect::<Vec<_>>()[..] {
        [&at] => Ok(at),
        [] => {
            let ids: Vec<_> = cases.iter().map(|&at| exercise.case(at).id.as_str()).collect();
            Err(format!(
                "`--debug` takes a case, and there is no `{}`; {}",
                name.escape_debug(),
                text::suggest(name, &ids)
            ))
        }
        ref several => {
            let names: Vec<_> = several.iter().map(|&&at| exercise.case_name(at)).collect();
            Err(format!("several cases have that id; choose from {}", some_of(&names, 10)))
        }
    }
}
