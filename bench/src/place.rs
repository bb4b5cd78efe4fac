//! Makes the folders that the work is done in, and runs commands in them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

const CARGO: &str = env!("CARGO");

pub struct Bench {
    /// This repository, built in its own target folder.
    pub checkout: Place,
    /// This course is made by `init`, as a user's is.
    pub course: Place,
    pub xtask: PathBuf,
    home: TempDir,
}

impl Bench {
    pub fn set_up() -> Result<Self> {
        let target = env::current_exe()?.ancestors().nth(2).context("this program is in a target folder")?.to_owned();
        // The folder is outside the checkout, which is a course and a workspace itself.
        let home = TempDir::with_prefix("casebook-bench-")?;
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("bench/ is in the checkout")?.to_owned();
        let checkout = Place { root, target };
        let xtask = checkout.executable(&["build", "-p", "cargo-casebook", "--bin", "cargo-casebook"])?;
        let course = Place { root: home.path().join("course"), target: home.path().join("course-target") };
        course.empty()?;
        succeed(course.command(&xtask).args(["init", "."]))?;
        Ok(Self { checkout, course, xtask, home })
    }

    /// Makes an empty folder, with nothing built.
    pub fn place(&self, name: &str) -> Result<Place> {
        let place = Place { root: self.home.path().join(name), target: self.home.path().join(name).join("target") };
        place.empty()?;
        Ok(place)
    }

    /// Gives the command that runs one of the xtask's verbs in the course.
    pub fn verb(&self, arguments: &[&str]) -> Command {
        let mut command = self.course.command(&self.xtask);
        command.args(arguments);
        command
    }
}

pub struct Place {
    pub root: PathBuf,
    pub target: PathBuf,
}

impl Place {
    pub fn empty(&self) -> Result<()> {
        remove(&self.root)?;
        Ok(fs::create_dir_all(&self.root)?)
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) -> Result<()> {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().context("a file has a folder")?)?;
        Ok(fs::write(path, text)?)
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        // These describe this program to itself, and would make cargo build again.
        for (name, _) in
            env::vars().filter(|(name, _)| name.starts_with("CARGO_PKG") || name.starts_with("CARGO_MANIFEST"))
        {
            command.env_remove(name);
        }
        command.current_dir(&self.root).env("CARGO_TARGET_DIR", &self.target).stdin(Stdio::null());
        command
    }

    pub fn cargo(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(CARGO);
        command.args(arguments);
        command
    }

    /// Runs this cargo command, and gives the last executable that it built.
    pub fn executable(&self, arguments: &[&str]) -> Result<PathBuf> {
        let printed = succeed(self.cargo(arguments).arg("--message-format=json-render-diagnostics"))?;
        let mut messages = printed.lines().rev().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        messages
            .find_map(|message| message["executable"].as_str().map(PathBuf::from))
            .context("cargo built no executable")
    }

    pub fn has_cargo_subcommand(&self, name: &str) -> bool {
        succeed(&mut self.cargo(&[name, "--version"])).is_ok()
    }
}

/// Runs a command that must succeed, and gives its stdout followed by its stderr.
pub fn succeed(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{command:?} failed\n{printed}");
    Ok(printed)
}

/// A time counts only for a run that says it did the work.
pub fn succeed_saying(command: &mut Command, words: &str) -> Result<()> {
    let printed = succeed(command)?;
    ensure!(printed.contains(words), "{command:?} did not say `{words}`\n{printed}");
    Ok(())
}

pub fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}
