//! The four read-only tools through which a sorter sees a repository.
//!
//! The fields here are private to this module, so a sorter cannot read the repository for free,
//! raise its budget or edit the log.

use std::fmt;

use serde::Deserialize;

use crate::Answer;

/// The files that the tools are allowed to show.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repository {
    files: Vec<File>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    path: String,
    component: String,
    lines: Vec<String>,
    tests: Vec<String>,
}

impl File {
    fn numbered_lines(&self) -> Vec<String> {
        (1..).zip(&self.lines).map(|(number, text)| format!("{number}: {text}")).collect()
    }
}

/// One entry of the manifest.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: String,
    pub component: String,
}

/// Why a tool did not answer.
#[derive(Debug)]
pub enum Refusal {
    PastBudget { call: String },
    OutsideManifest { path: String },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PastBudget { call } => write!(f, "refused: `{call}` is past the budget"),
            Self::OutsideManifest { path } => write!(f, "refused: `{path}` is not in the manifest"),
        }
    }
}

impl std::error::Error for Refusal {}

/// A repository behind a budget. Every call costs one and is logged, even one that is refused.
pub struct Tools {
    repository: Repository,
    budget: usize,
    log: Vec<String>,
}

impl Tools {
    /// Tools that answer at most `budget` calls.
    pub fn new(repository: Repository, budget: usize) -> Self {
        Self { repository, budget, log: Vec::new() }
    }

    /// Whether the budget is spent. Asking is free.
    pub fn exhausted(&self) -> bool {
        self.log.len() >= self.budget
    }

    /// `listFiles`: the manifest, which gives each file's path and component.
    pub fn list_files(&mut self) -> Result<Vec<Entry>, Refusal> {
        self.spend("listFiles".to_owned())?;
        let entries = self
            .repository
            .files
            .iter()
            .map(|file| Entry { path: file.path.clone(), component: file.component.clone() });
        Ok(entries.collect())
    }

    /// `readFile`: a file's lines, numbered from one, as in `1: use std::fmt;`.
    pub fn read_file(&mut self, path: &str) -> Result<Vec<String>, Refusal> {
        self.spend(format!("readFile {path}"))?;
        Ok(self.file(path)?.numbered_lines())
    }

    /// `listTests`: the names of the tests that a file has.
    pub fn list_tests(&mut self, path: &str) -> Result<Vec<String>, Refusal> {
        self.spend(format!("listTests {path}"))?;
        Ok(self.file(path)?.tests.clone())
    }

    /// `checkResult`: the problems with an answer's path, test name and evidence.
    ///
    /// An empty list means that all three exist in the repository. It does not mean that they
    /// have anything to do with the bug.
    pub fn check_result(&mut self, answer: &Answer) -> Result<Vec<String>, Refusal> {
        self.spend("checkResult".to_owned())?;
        let Some(path) = &answer.file else {
            return Ok(vec!["no file is named".to_owned()]);
        };
        let Ok(file) = self.file(path) else {
            return Ok(vec![format!("`{path}` is not in the manifest")]);
        };

        let mut problems = Vec::new();
        match &answer.test {
            Some(test) if file.tests.contains(test) => {}
            Some(test) => problems.push(format!("`{path}` has no test `{test}`")),
            None => problems.push("no test is named".to_owned()),
        }
        if answer.evidence.is_empty() {
            problems.push("no line is quoted".to_owned());
        }
        let lines = file.numbered_lines();
        for quoted in &answer.evidence {
            if !lines.contains(quoted) {
                problems.push(format!("`{path}` has no line `{quoted}`"));
            }
        }
        Ok(problems)
    }

    /// Every call that was made, in order.
    pub fn into_log(self) -> Vec<String> {
        self.log
    }

    fn spend(&mut self, call: String) -> Result<(), Refusal> {
        let exhausted = self.exhausted();
        self.log.push(call.clone());
        if exhausted {
            return Err(Refusal::PastBudget { call });
        }
        Ok(())
    }

    fn file(&self, path: &str) -> Result<&File, Refusal> {
        let found = self.repository.files.iter().find(|file| file.path == path);
        found.ok_or_else(|| Refusal::OutsideManifest { path: path.to_owned() })
    }
}
