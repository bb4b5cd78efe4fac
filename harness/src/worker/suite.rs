//! Holds what one `harness!` declares, and finds its functions and checks by name.

use casebook_engine::declarations::{DEFAULT_GENERATION, Declarations, REPAIRED};
use casebook_engine::protocol::{ASSUME, Reply};
use casebook_engine::value::{Misfit, Value};

use super::arguments::{Arguments, plain_name};

pub type Function = fn(&Arguments) -> Result<Reply, Misfit>;
pub type Check = fn(&Value, &Value) -> Result<Reply, Misfit>;

/// All that one `harness!` declares.
pub struct Suite {
    pub package: &'static str,
    pub manifest_dir: &'static str,
    pub library: &'static str,
    /// Cargo's build of src/main.rs, if there is one.
    pub binary: Option<&'static str>,
    pub labels: &'static [(Label, &'static str)],
    pub implementations: &'static [(&'static str, &'static [(&'static str, Function)])],
    /// An `assume` goes by its function's name.
    pub checks: &'static [(&'static str, Role, Check)],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Generation,
    Proposal,
    Apart,
    Program,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Check,
    Assume,
}

fn names<T>(entries: &[(&str, T)]) -> Vec<String> {
    entries.iter().map(|(name, _)| plain_name(name).to_owned()).collect()
}

fn lookup<T: Copy>(entries: &[(&str, T)], wanted: Option<&str>) -> Result<T, Misfit> {
    let found = entries.iter().find(|(name, _)| wanted.is_none_or(|wanted| plain_name(name) == wanted));
    found
        .map(|(_, entry)| *entry)
        .ok_or_else(|| Misfit::new(format!("this build has no `{}`", wanted.unwrap_or_default())))
}

impl Suite {
    pub fn declarations(&self) -> Declarations {
        let labelled = |wanted| self.labels.iter().filter(move |(label, _)| *label == wanted).map(|(_, text)| *text);
        let named = |label| labelled(label).map(|name| plain_name(name).to_owned()).collect::<Vec<_>>();
        let mut proposals = named(Label::Proposal);
        let apart = named(Label::Apart);
        let mut implementations = names(self.implementations);
        let place = implementations.iter().position(|name| name == REPAIRED).unwrap_or_default();
        implementations.splice(place..place, apart.clone());
        // The author's order might tell which are right.
        proposals.sort();
        Declarations {
            library: plain_name(self.library).to_owned(),
            generation: labelled(Label::Generation).next_back().unwrap_or(DEFAULT_GENERATION).to_owned(),
            proposals,
            implementations,
            apart,
            programs: named(Label::Program),
            functions: self.implementations.first().map(|(_, functions)| names(functions)).unwrap_or_default(),
            checks: names(&self.with_role(Role::Check)),
            assumed: names(&self.with_role(Role::Assume)),
        }
    }

    pub(super) fn function(&self, implementation: Option<&str>, name: &str) -> Result<Function, Misfit> {
        lookup(lookup(self.implementations, implementation)?, Some(name))
    }

    pub(super) fn check(&self, name: &str) -> Result<Check, Misfit> {
        match name.strip_prefix(ASSUME) {
            Some(function) => lookup(&self.with_role(Role::Assume), Some(function)),
            None => lookup(&self.with_role(Role::Check), Some(name)),
        }
    }

    fn with_role(&self, wanted: Role) -> Vec<(&'static str, Check)> {
        self.checks.iter().filter(|(_, role, _)| *role == wanted).map(|(name, _, check)| (*name, *check)).collect()
    }
}
