//! Compiles one submission in a cell, and calls it. An error is the grader's failure, and says nothing of the code.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use casebook::outcome::{Call, Crash, Outcome};
use casebook::runner::{self, Reuse, Runner};
use casebook::shape::REPAIRED;
use casebook::table::Case;

use crate::build::{Job, Recipe};
use crate::instructor::sandbox::{Cell, Sandbox};
use crate::tree::{self, Tree};

/// The sandbox limits the compiler's processor time. This is for one that waits, and allows for a busy machine.
const LONGEST_COMPILATION: Duration = Duration::from_secs(600);
const MOST_ERROR_BYTES: u64 = 64 << 10;
const FLAGS: &[&str] = &["--color=never", "-Ccodegen-units=1", "-Cstrip=symbols"];
/// Errors that the machine can cause in sound code.
const MACHINE_TROUBLE: &[&str] = &[
    "linking with `",
    "error: linker `",
    "No space left on device",
    "Disk quota exceeded",
    "Cannot allocate memory",
    "Resource temporarily unavailable",
    "Too many open files",
    "Input/output error",
];

pub struct Program {
    cell: Arc<Cell>,
    executable: PathBuf,
}

impl Program {
    /// Gives the compiler's errors where the sources are at fault.
    pub fn compile(sandbox: &Sandbox, recipe: &Recipe, sources: [&Tree; 2]) -> Result<Result<Self, String>> {
        let cell = Arc::new(sandbox.cell().context("cannot make a folder to build in")?);
        sources.iter().try_for_each(|tree| tree::stage(tree, &cell.sources()))?;
        let job = Job { root: &cell.sources(), out: &cell.out(), flags: FLAGS };
        let compiled = recipe.compile_through(&job, |rustc| run_compiler(&cell, &rustc))?;
        Ok(compiled.map(|executable| Self { cell, executable }).map_err(|errors| errors.to_string()))
    }

    /// In a fresh process.
    pub fn call(&self, function: &str, case: &Case) -> Result<Call> {
        let (cell, executable, memory) = (self.cell.clone(), self.executable.clone(), runner::memory_allowance(case));
        let runner = Runner::launching(Box::new(move || cell.worker(&executable, memory)), Reuse::Never);
        let mut call = runner.call(REPAIRED, function, case)?;
        match &call.outcome {
            Outcome::Crash(crash @ Crash::Terminated) => {
                bail!("{crash}, which may be the machine's doing")
            }
            // The input fits the instructor's build, so it is the submission that cannot take it.
            Outcome::Misfit(misfit) => call.outcome = Outcome::Refused(format!("it does not take the input: {misfit}")),
            _ => {}
        }
        Ok(call)
    }
}

fn run_compiler(cell: &Cell, rustc: &Command) -> Result<Output> {
    let mut command = cell.compiler(rustc)?;
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(cell.log())?);
    let (mut child, start) = (command.spawn().context("cannot start the compiler")?, Instant::now());
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if start.elapsed() > LONGEST_COMPILATION => child.kill()?,
            None => {}
        }
        std::thread::sleep(Duration::from_millis(1));
    };
    let mut stderr = Vec::new();
    File::open(cell.log())?.take(MOST_ERROR_BYTES).read_to_end(&mut stderr)?;
    let errors = String::from_utf8_lossy(&stderr);
    let mut messages = errors.lines().filter(|line| line.starts_with("error"));
    let is_rejection = status.code() == Some(1)
        && messages.clone().next().is_some()
        && !messages.any(|line| MACHINE_TROUBLE.iter().any(|trouble| line.contains(trouble)));
    ensure!(status.success() || is_rejection, "the compiler failed, or passed its limits ({status})\n{errors}");
    Ok(Output { status, stdout: Vec::new(), stderr })
}
