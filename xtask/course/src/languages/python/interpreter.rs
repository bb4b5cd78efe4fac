//! Finds the Python that a course is run with, and asks it questions.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, io};

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::package;

const VARIABLE: &str = "CASEBOOK_PYTHON";

/// A tool finds its question in this variable.
pub(super) const QUESTION: &str = "CASEBOOK_QUESTION";

/// With these, no variable, installed package or file of the current folder has a say, and nothing is written.
const ISOLATED: [&str; 5] = ["-I", "-S", "-B", "-X", "utf8"];

#[derive(Clone, Deserialize)]
pub struct Interpreter {
    /// This is the interpreter itself, and no link or virtual environment that leads to it.
    pub executable: PathBuf,
    /// This one sees the packages that the user has installed.
    with_packages: PathBuf,
    pub version: String,
    /// It has to read these to run.
    pub(super) folders: Vec<PathBuf>,
    /// The list is empty if ruff is not installed.
    pub ruff: Vec<PathBuf>,
    /// The worker's package is in this folder.
    #[serde(skip)]
    pub(super) worker_folder: PathBuf,
}

/// These are an exercise's packages, as they are installed here.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(super) struct Packages {
    /// Code can import these, which include what the packages need.
    modules: Vec<String>,
    listed_modules: Vec<String>,
    pub folders: Vec<PathBuf>,
    /// Each is as in `numpy==2.1.0`.
    pub versions: Vec<String>,
}

impl Interpreter {
    /// Gives the Python that the user would expect: the one that they name, or that Casebook was installed with, or
    /// the first on their `PATH`.
    pub fn program() -> Result<OsString> {
        if let Some(named) = env::var_os(VARIABLE).filter(|it| !it.is_empty()) {
            return Ok(named);
        }
        // On Windows, `python3` is often only an advertisement.
        let names = if cfg!(windows) { ["python.exe", "py.exe"] } else { ["python3", "python"] };
        let own = env::current_exe().ok().and_then(|path| path.parent().map(Path::to_owned));
        let folders =
            own.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>());
        let mut paths = folders.filter(|it| it.is_absolute()).flat_map(|folder| names.map(|name| folder.join(name)));
        let found = paths.find(|path| path.is_file()).map(PathBuf::into_os_string);
        found.with_context(|| format!("there is no Python here; install 3.10 or later, or give its path in {VARIABLE}"))
    }

    pub(super) fn find(build_folder: &Path) -> Result<Self> {
        let worker_folder = package::write_under(build_folder)?;
        let program = Self::program()?;
        let shown = Path::new(&program).display().to_string();
        let mut command = Command::new(program);
        // It needs `site`, which tells it of a virtual environment.
        command.args(["-I", "-B"]).args(running("environment", &worker_folder));
        let found: Self = answer_in(command.output()).with_context(|| format!("cannot use {shown}"))?;
        Ok(Self { worker_folder, ..found })
    }

    /// Gives the arguments that run `main` of one of the package's modules.
    pub(super) fn arguments(&self, module: &str) -> impl Iterator<Item = OsString> {
        ISOLATED.map(OsString::from).into_iter().chain(running(module, &self.worker_folder))
    }

    /// Gives the command that runs a script which needs only the standard library.
    pub fn script(&self, text: &str) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(ISOLATED).args(["-c", text]);
        command
    }

    pub(super) fn command(&self, module: &str) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(self.arguments(module));
        command
    }

    pub(super) fn packages(&self, requirements: &[String]) -> Result<Packages> {
        if requirements.is_empty() {
            return Ok(Packages::default());
        }
        let mut command = Command::new(&self.with_packages);
        // Packages of the user's own count, so it is not isolated, and must not start among a student's files.
        command.args(["-E", "-B"]).args(running("packages", &self.worker_folder)).current_dir(&self.worker_folder);
        answer_in(command.env(QUESTION, serde_json::to_string(requirements)?).output())
    }
}

fn running(module: &str, worker_folder: &Path) -> [OsString; 3] {
    let name = package::NAME;
    let script = format!(
        "import sys; sys.path.append(sys.argv.pop(1)); import {name}.{module} as it; sys.path.pop(); it.main()"
    );
    ["-c".into(), script.into(), worker_folder.into()]
}

/// Reads a tool's answer, which is the last line of its stderr. A tool that fails says why there.
pub fn answer_in<T: DeserializeOwned>(output: io::Result<Output>) -> Result<T> {
    let output = output.context("cannot start Python")?;
    let said = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        bail!(
            "{}",
            if said.trim().is_empty() {
                format!("Python ended with {}", output.status)
            } else {
                said.trim().to_owned()
            }
        );
    }
    let last = said.lines().next_back().unwrap_or_default();
    serde_json::from_str(last).map_err(|_| anyhow!("Python gave no answer\n{said}"))
}
