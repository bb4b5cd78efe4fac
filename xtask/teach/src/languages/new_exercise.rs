//! The choices that `new` offers, in any language.

use anyhow::{Result, ensure};
/// Each template has this one function.
pub const SAMPLE_FUNCTION: &str = "count_words";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ExerciseKind {
    #[default]
    Function,
    Program,
    Tests,
    /// The starter does not compile.
    Compile,
}

/// What sort of exercise to start, and what its students do besides the repair.
#[derive(Clone, Copy, Default)]
pub struct Template {
    pub kind: ExerciseKind,
    pub own_cases: bool,
    pub proposals: bool,
}

impl Template {
    pub(crate) fn check(self) -> Result<()> {
        ensure!(
            self.kind == ExerciseKind::Function || !(self.own_cases || self.proposals),
            "`--own-cases` and `--proposals` start a function's exercise; add them to another kind by hand"
        );
        Ok(())
    }

    /// Gives the README's paragraph on the students' own cases, if they write any. A verb follows `command`.
    pub(crate) fn further_task(self, command: &str) -> String {
        let task = "Some wrong code passes every public case. Catch it with cases of your own, in `cases/mine.json`.";
        match (self.proposals, self.own_cases) {
            (true, _) => format!("\n`{command} review @NAME@` shows two patches. {task}\n"),
            (_, true) => format!("\n{task}\n"),
            _ => String::new(),
        }
    }
}
