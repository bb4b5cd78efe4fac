//! What a command did. Every failed assertion shows all of it.

use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

pub struct Output {
    command: String,
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl fmt::Display for Output {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { command, code, stdout, stderr } = self;
        write!(out, "$ {command}\nexit: {code:?}\n======== stdout\n{stdout}\n======== stderr\n{stderr}")
    }
}

impl Output {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let words = std::iter::once(command.get_program()).chain(command.get_args());
        let shown = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        let output = command.output().unwrap_or_else(|error| panic!("cannot run {shown}: {error}"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { command: shown, code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// Fails, saying what was `wanted`, unless it `holds`.
    #[track_caller]
    pub fn require(&self, holds: bool, wanted: impl fmt::Display) -> &Self {
        assert!(holds, "wanted {wanted}\n{self}");
        self
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        self.require(self.code == Some(code), format_args!("exit {code}"))
    }

    #[track_caller]
    pub fn stdout_is(&self, text: &str) -> &Self {
        self.require(self.stdout == text, format_args!("stdout to be {text:?}"))
    }

    #[track_caller]
    pub fn stdout_has(&self, part: &str) -> &Self {
        self.require(self.stdout.contains(part), format_args!("{part:?} in stdout"))
    }

    #[track_caller]
    pub fn stderr_has(&self, part: &str) -> &Self {
        self.require(self.stderr.contains(part), format_args!("{part:?} in stderr"))
    }

    /// In neither stream.
    #[track_caller]
    pub fn lacks(&self, part: &str) -> &Self {
        self.require(!self.stdout.contains(part) && !self.stderr.contains(part), format_args!("no {part:?}"))
    }

    /// All of stdout, as JSON.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("wanted JSON in stdout: {error}\n{self}"))
    }

    /// The names of the tests that passed, sorted.
    pub fn passed(&self) -> Vec<&str> {
        self.tests_ending(" ... ok")
    }

    /// The names of the tests that failed, sorted.
    pub fn failed(&self) -> Vec<&str> {
        self.tests_ending(" ... FAILED")
    }

    /// Of a test binary: exactly the tests `names` failed, and the exit says so.
    #[track_caller]
    pub fn fails_only(&self, names: &[impl AsRef<str>]) -> &Self {
        let mut names: Vec<_> = names.iter().map(AsRef::as_ref).collect();
        names.sort_unstable();
        self.require(self.failed() == names, format_args!("just these to fail: {names:#?}")).exits(101)
    }

    fn tests_ending(&self, ending: &str) -> Vec<&str> {
        let names = self.stdout.lines().filter_map(|line| line.strip_prefix("test ")?.strip_suffix(ending));
        let mut names: Vec<_> = names.map(str::trim_end).collect();
        names.sort_unstable();
        names
    }

    /// The message that a test binary printed for the failed test `name`.
    #[track_caller]
    pub fn failure(&self, name: &str) -> &str {
        let Some((_, rest)) = self.stdout.split_once(&format!("\n---- {name} ----\n")) else {
            panic!("wanted {name} to fail\n{self}")
        };
        let end = ["\n---- ", "\nfailures:\n"].iter().filter_map(|next| rest.find(next)).min();
        rest[..end.unwrap_or(rest.len())].trim_end()
    }

    #[track_caller]
    pub fn failure_has(&self, name: &str, part: &str) -> &Self {
        self.require(self.failure(name).contains(part), format_args!("{part:?} in the failure of {name}"))
    }

    /// The last executable among cargo's JSON messages.
    #[track_caller]
    pub(crate) fn executable(&self) -> PathBuf {
        let mut messages = self.exits(0).stdout.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let last = messages.rfind(|message| message["executable"].is_string());
        let path = last.as_ref().and_then(|message| message["executable"].as_str());
        path.unwrap_or_else(|| panic!("wanted an executable\n{self}")).into()
    }
}
