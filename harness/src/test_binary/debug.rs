//! Runs `--debug CASE`, which calls `repaired` once in this very process, where a debugger can follow it.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use anstream::println;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::Exercise;
use casebook_engine::home::Home;
use casebook_engine::program::{Input, STDIN, WORK};
use casebook_engine::report::{NOTICE, argument, failure};
use casebook_engine::table::{Case, Kind};

use casebook_rust::LIBRARY_PATH;

use crate::worker::{self, Suite};

pub fn run_here(suite: &Suite, exercise: &Exercise, name: &str) -> Result<(), String> {
    let at = exercise.case_for_a_debugger(name)?;
    let function = &exercise.table(at).function;
    let case = exercise.case(at);
    let own = std::env::current_exe().unwrap_or_default();
    match case.kind {
        Kind::Function => {
            let command = format!("{} --debug {}", argument(&own.to_string_lossy()), argument(name));
            offer_debuggers(&breakpoints(&exercise.home, function), &command, None);
            println!("{}", failure::input(&case.input).trim_end());
            if let Some(outcome) = worker::call_here(suite, REPAIRED, function, &case.input).into_outcome() {
                println!("{}", failure::against_case(case, &outcome));
            }
        }
        Kind::Program => {
            let binary = suite.binary.ok_or("`--debug` runs the program of src/main.rs, and there is none")?;
            run_program(binary, &own.with_extension("debug"), &exercise.home, case).map_err(|it| it.to_string())?;
        }
        Kind::Rule => return Err("a rule is judged from the source, so there is no call to step through".to_owned()),
        Kind::Test => {
            let target = function.trim_start_matches("tests/").trim_end_matches(".rs").trim_end_matches("/main");
            let target = match function.as_str() {
                "src/lib.rs" => "--lib".to_owned(),
                _ if function.starts_with("src/") => "--bins".to_owned(),
                _ => format!("--test {}", argument(target)),
            };
            let package = &exercise.home.name;

            let test = argument(&case.id);
            println!("This case is an ordinary test, so your editor's Debug button in {function} steps through it.");
            println!("To run it alone, and see the name of its program for a debugger:\n");
            println!("  cargo test -p {package} {target} -- --exact {test}\n");
            return Ok(());
        }
    }
    println!(
        "{NOTICE}This run is no verdict{NOTICE:#}: it had no limits and no checks, and it never exits with success. \
         `cargo test -p {}` gives the verdict.",
        exercise.home.name
    );
    Ok(())
}

/// Runs cargo's own build of the program, in a folder that stays for the debugger.
fn run_program(binary: &str, folder: &Path, home: &Home, case: &Case) -> io::Result<()> {
    let input = Input::read(&case.input).map_err(io::Error::other)?.as_bytes(case.rules.is_exact);
    let _ = fs::remove_dir_all(folder);
    worker::lay_out(folder, &input)?;
    let words: Vec<_> = [binary].into_iter().chain(input.args.iter().map(String::as_str)).map(argument).collect();
    offer_debuggers(&breakpoints(home, "main"), &words.join(" "), Some((&folder.join(WORK), &words[1..].join(" "))));
    println!("{}", failure::call(&home.name, case).trim_end());
    let stdin = fs::File::open(folder.join(STDIN))?;
    let status = Command::new(binary).args(&input.args).current_dir(folder.join(WORK)).stdin(stdin).status()?;
    println!("\n{status}");
    // The folder is made anew, so that the debugger's run starts from the case's files too.
    fs::remove_dir_all(folder)?;
    worker::lay_out(folder, &input)
}

/// A program also has a folder to run in, beside which lies its stdin, and arguments that gdb needs once more.
fn offer_debuggers(places: &[String], command: &str, program: Option<(&Path, &str)>) {
    let stops = |flag: &str| -> String {
        places.iter().map(|place| format!("{flag} {} ", argument(&format!("b {place}")))).collect()
    };
    println!("To step through this call, run one of these:\n");
    let mut start = String::new();
    let mut gdb = "run".to_owned();
    let mut lldb = "run".to_owned();
    if let Some((folder, arguments)) = program {
        start = format!("cd {}; ", argument(&folder.to_string_lossy()));
        gdb = argument(&format!("run {arguments} < ../{}", STDIN));
        lldb = argument(&format!("process launch -i ../{}", STDIN));
    }
    // Cargo told this process where its shared libraries are, and will not tell the debugger.
    let is_linked = fs::read_to_string("/proc/self/maps").is_ok_and(|maps| maps.contains("/libstd-"));
    if let Some(folders) = std::env::var(LIBRARY_PATH).ok().filter(|_| is_linked && program.is_none()) {
        start = format!("{LIBRARY_PATH}={} ", argument(&folders));
    }
    println!("  {start}rust-gdb {}-ex {gdb} --args {command}\n", stops("-ex"));
    println!("  {start}rust-lldb {}-o {lldb} -- {command}\n", stops("-o"));
}

/// Finds the `FILE:LINE` of `function` in `repaired`, or else of all its public functions.
///
/// A debugger finds a function only by the full path of its definition, which a `pub use` hides.
fn breakpoints(home: &Home, function: &str) -> Vec<String> {
    let mut public = Vec::new();
    for path in home.conventions.files_of(&home.dir, REPAIRED) {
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
