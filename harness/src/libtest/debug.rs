//! `--debug CASE`: one call of `repaired` in this very process, where a debugger can follow it.

use anstream::println;

use crate::exercise::{CaseRef, Exercise, Scope, Slot};
use crate::home::Home;
use crate::report::{NOTICE, argument, failure, some_of};
use crate::shape::REPAIRED;
use crate::worker::{self, Suite};
use crate::{sources, words};

pub fn run_here(suite: &Suite, exercise: &Exercise, name: &str) -> Result<(), String> {
    let at = find(exercise, name)?;
    let (function, case) = (&exercise.table(at).function, exercise.case(at));
    let program = std::env::current_exe().unwrap_or_default();
    let command = format!("{} --debug {}", argument(&program.to_string_lossy()), argument(name));
    let places = breakpoints(&exercise.home, function);
    let stops = |flag: &str| -> String {
        places.iter().map(|place| format!("{flag} {} ", argument(&format!("b {place}")))).collect()
    };
    println!("To step through this call, run one of these:\n");
    println!("  rust-gdb {}-ex run --args {command}\n", stops("-ex"));
    println!("  rust-lldb {}-o run -- {command}\n", stops("-o"));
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

/// The `FILE:LINE` of `function` in `repaired`, or else of all its public functions.
///
/// A debugger finds a function only by the full path of its definition, which a `pub use` hides.
fn breakpoints(home: &Home, function: &str) -> Vec<String> {
    let mut public = Vec::new();
    for path in sources::of_module(&home.dir, REPAIRED) {
        let source = std::fs::read_to_string(&path).unwrap_or_default();
        for (index, line) in source.lines().enumerate() {
            let Some(rest) = line.trim_start().strip_prefix("pub fn ") else { continue };
            let is_it = rest.split(['(', '<']).next() == Some(function);
            public.push((is_it, format!("{}:{}", home.relative(&path), index + 1)));
        }
    }
    let is_among_them = public.iter().any(|(is_it, _)| *is_it);
    public.into_iter().filter(|(is_it, _)| *is_it == is_among_them).map(|(_, place)| place).collect()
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
                words::suggest(name, &ids)
            ))
        }
        ref several => {
            let names: Vec<_> = several.iter().map(|&&at| exercise.case_name(at)).collect();
            Err(format!("several cases have that id; choose from {}", some_of(&names, 10)))
        }
    }
}
