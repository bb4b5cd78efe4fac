//! What `handout` tells its author once the folder is written.

use std::path::PathBuf;

use casebook_course::files;
use casebook_course::handed_out::Merged;
use casebook_engine::report;
use casebook_engine::words::counted;

use super::left_out;

const MOST_NAMED: usize = 8;

pub struct Summary {
    pub(super) dir: PathBuf,
    pub(super) exercises: usize,
    pub(super) merged: Merged,
    pub(super) notes: Vec<String>,
    /// These exercises come after the week that was asked for, and the folder held them already.
    pub(super) later: Vec<String>,
    /// These are not handed out yet, though no last week was named.
    pub(super) waiting: Vec<String>,
}

impl Summary {
    pub fn render(&self) -> String {
        let merged = &self.merged;
        let mut out = merged.render();
        if !merged.kept.is_empty() || !merged.kept_cases.is_empty() || !merged.kept_answers.is_empty() {
            out += "note: whoever gets this folder gets those edits; if they are answers, hand out into a new folder\n";
        }
        out += &format!("left out, as always: {}\n", left_out::AS_ALWAYS);
        for note in &self.notes {
            out += &format!("note: {note}\n");
        }
        if !self.later.is_empty() {
            let later = report::some_of(&self.later, MOST_NAMED);
            out += &format!("note: later weeks that the folder held stay in it: {later}\n");
        }
        if !self.waiting.is_empty() {
            let waiting = report::some_of(&self.waiting, MOST_NAMED);
            out += &format!("note: not handed out yet: {waiting}; add a week with `--through`\n");
        }
        for name in &merged.restarted {
            out += &format!(
                "note: {name} starts from a new candidate; a student who edited the old one and pulls with git will have a conflict\n"
            );
        }
        out + &format!(
            "{} holds {}; each builds, fails as handed out, and passes with the worked repair\n",
            files::shown(&self.dir),
            counted(self.exercises, "exercise")
        )
    }
}
