//! The sources of an exercise that students get. Handouts hold them, and submissions are built among them.

use std::collections::BTreeMap;
use std::sync::Arc;

use casebook_course::tree::Tree;
use casebook_engine::exercise::Exercise;

pub struct StudentSources {
    /// These are all that a student's build compiles, but for `repaired`.
    pub(crate) provided: Tree,
    /// This is `repaired` as students get it: a copy of `candidate`.
    pub start: Tree,
    pub(crate) worked_repair: Tree,
    /// Each file of ordinary tests, hidden or not, has its own sources here. No other build gets them.
    pub(crate) tests: Arc<BTreeMap<String, Tree>>,
    /// These are the names of the near misses.
    pub(crate) withheld: Vec<String>,
}

impl StudentSources {
    pub(crate) fn public_tests(&self, exercise: &Exercise) -> Tree {
        let public = exercise.tables.iter().filter(|table| !table.hidden);
        public.filter_map(|table| self.tests.get(&table.function)).flat_map(Tree::clone).collect()
    }
}
