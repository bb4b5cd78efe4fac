//! Reports what a merge did.

use std::path::PathBuf;

use casebook_engine::report::{self, visible};
use casebook_engine::words::counted;

use crate::plumbing::files;

#[derive(Default)]
pub struct Merged {
    pub(super) added: Vec<String>,
    /// These files are outside the added exercises.
    pub(super) changed: Vec<String>,
    pub(super) removed: Vec<String>,
    /// Someone has edited the `repaired` of these exercises.
    pub kept: Vec<String>,
    /// Someone has filled the own table of these exercises.
    pub kept_cases: Vec<String>,
    /// Someone has answered in these files. Each comes with the place of its questions, if those have changed.
    pub kept_answers: Vec<(String, Option<PathBuf>)>,
    /// The untouched `repaired` of these exercises was replaced.
    pub restarted: Vec<String>,
    pub(super) backup: Option<(PathBuf, Vec<String>)>,
}

impl Merged {
    pub fn render(&self) -> String {
        let mut out = String::new();
        if !self.added.is_empty() {
            out += &format!("added {}\n", report::some_of(&self.added, usize::MAX));
        }
        for (action, paths) in [("changed", &self.changed), ("removed", &self.removed)] {
            if !paths.is_empty() {
                out += &format!("{action} {}: {}\n", counted(paths.len(), "file"), report::some_of(paths, 8));
            }
        }
        if out.is_empty() && self.kept_answers.iter().all(|(_, questions)| questions.is_none()) {
            out += "nothing is new\n";
        }
        if !self.kept.is_empty() {
            out += &format!("kept the edited code of {}\n", report::some_of(&self.kept, usize::MAX));
        }
        if !self.kept_cases.is_empty() {
            out += &format!("kept the cases written for {}\n", report::some_of(&self.kept_cases, usize::MAX));
        }
        for (path, questions) in &self.kept_answers {
            let news =
                questions.as_ref().map(|it| format!("; its questions have changed, so read {}", files::shown(it)));
            out += &format!("kept the answers in {}{}\n", visible::line(path), news.unwrap_or_default());
        }
        if let Some((folder, paths)) = &self.backup {
            let paths = visible::line(&paths.join(", "));
            let folder = files::shown(folder);
            out += &format!("edits to {paths} were replaced; the edited files are in {folder}\n");
        }
        out
    }
}
