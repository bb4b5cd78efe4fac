//! Holds what `harness!` expands into. That code is compiled again on every edit, so little of this is generic.

use std::cell::Cell;
use std::fmt::{Debug, Display};

use casebook_engine::declarations::{DEFAULT_GENERATION, Declarations, REPAIRED};
use casebook_engine::protocol::{ASSUME, Reply};
use casebook_engine::value::{self, Misfit, UnknownKeys, Value};
use casebook_engine::words;
use serde::{Deserialize, Serialize};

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

fn plain(identifier: &str) -> &str {
    identifier.trim_start_matches("mut ").trim_start_matches("r#")
}

fn names<T>(entries: &[(&str, T)]) -> Vec<String> {
    entries.iter().map(|(name, _)| plain(name).to_owned()).collect()
}

fn lookup<T: Copy>(entries: &[(&str, T)], wanted: Option<&str>) -> Result<T, Misfit> {
    let found = entries.iter().find(|(name, _)| wanted.is_none_or(|wanted| plain(name) == wanted));
    found
        .map(|(_, entry)| *entry)
        .ok_or_else(|| Misfit::new(format!("this build has no `{}`", wanted.unwrap_or_default())))
}

impl Suite {
    pub fn declarations(&self) -> Declarations {
        let labelled = |wanted| self.labels.iter().filter(move |(label, _)| *label == wanted).map(|(_, text)| *text);
        let named = |label| labelled(label).map(|name| plain(name).to_owned()).collect::<Vec<_>>();
        let mut proposals = named(Label::Proposal);
        let apart = named(Label::Apart);
        let mut implementations = names(self.implementations);
        let place = implementations.iter().position(|name| name == REPAIRED).unwrap_or_default();
        implementations.splice(place..place, apart.clone());
        // The author's order might tell which are right.
        proposals.sort();
        Declarations {
            library: plain(self.library).to_owned(),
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

/// A case's input, on its way into parameters.
pub struct Arguments<'a> {
    input: &'a Value,
    proceed: bool,
    bare: Cell<bool>,
    read: Cell<bool>,
}

impl<'a> Arguments<'a> {
    pub(super) fn new(input: &'a Value, proceed: bool) -> Self {
        Self { input, proceed, bare: Cell::new(false), read: Cell::new(false) }
    }

    pub fn declare(&self, parameters: &[&str]) -> Result<(), Misfit> {
        if parameters.len() == 1 {
            self.bare.set(true);
            return Ok(());
        }
        let names: Vec<_> = parameters.iter().map(|name| plain(name)).collect();
        let Value::Object(members) = self.input else {
            let wanted = if names.is_empty() {
                "{}".to_owned()
            } else {
                format!("an object with the keys {}", names.join(", "))
            };
            return Err(Misfit::new(format!("expected {wanted}, found {}", self.input.sort())));
        };
        match members.iter().find(|(key, _)| !names.contains(&key.as_str())) {
            Some((key, _)) => {
                Err(Misfit::new(format!("there is no parameter `{key}`; {}", words::suggest(key, &names))).under(key))
            }
            None => Ok(()),
        }
    }

    pub fn take<T: Deserialize<'a>>(&self, parameter: &str) -> Result<T, Misfit> {
        match value::from_value(self.value(parameter)?, UnknownKeys::Refuse) {
            Ok(argument) => Ok(argument),
            Err(misfit) if self.bare.get() => Err(misfit),
            Err(misfit) => Err(misfit.under(&plain(parameter))),
        }
    }

    fn value(&self, parameter: &str) -> Result<&'a Value, Misfit> {
        if self.bare.get() {
            return Ok(self.input);
        }
        self.input
            .get(plain(parameter))
            .ok_or_else(|| Misfit::new(format!("the parameter `{}` is missing", plain(parameter))))
    }

    /// Notes that the parameters are read. If only their fit was asked about, it gives the reply.
    pub fn finish(&self) -> Option<Reply> {
        self.read.set(true);
        (!self.proceed).then(|| returns(&()))
    }

    pub(super) fn were_read(&self) -> bool {
        self.read.get()
    }
}

/// Makes a body's closure `FnOnce`, so that its result may borrow from a `mut` parameter.
pub fn once<R>(body: impl FnOnce() -> R) -> R {
    body()
}

pub(super) fn returns<T: Serialize + ?Sized>(returned: &T) -> Reply {
    written(value::to_json(returned), Reply::Returns)
}

fn written(json: Result<String, value::Unwritable>, reply: fn(String) -> Reply) -> Reply {
    json.map_or_else(|unwritable| Reply::Refused(unwritable.0), reply)
}

/// A body's result. Method lookup on `&&&&Finished` picks the first of the traits below that fits.
pub struct Finished<'a, T>(pub &'a T);

macro_rules! results {
    ($($trait:ident for $receiver:ty, $bound:path => $word:expr;)*) => {$(
        pub trait $trait {
            fn casebook_reply(&self) -> Reply;
        }

        impl<T: Serialize, E: $bound> $trait for $receiver {
            fn casebook_reply(&self) -> Reply {
                match self.0 {
                    Ok(returned) => returns(returned),
                    Err(error) => $word(error),
                }
            }
        }
    )*};
}

results! {
    DisplayedError for &&&Finished<'_, Result<T, E>>, Display => |error: &E| Reply::Error(error.to_string());
    DebuggedError for &&Finished<'_, Result<T, E>>, Debug => |error: &E| Reply::Error(format!("{error:?}"));
    SerializedError for &Finished<'_, Result<T, E>>, Serialize => |error: &E| written(value::to_json(error), Reply::Error);
}

pub trait PlainReturn {
    fn casebook_reply(&self) -> Reply;
}

impl<T: Serialize> PlainReturn for Finished<'_, T> {
    fn casebook_reply(&self) -> Reply {
        returns(self.0)
    }
}

pub fn run_check<'a, I: Deserialize<'a>, O: Deserialize<'a>>(
    check: impl FnOnce(I, O) -> Vec<String>,
    input: &'a Value,
    output: &'a Value,
) -> Result<Reply, Misfit> {
    let input = value::from_value(input, UnknownKeys::Ignore)?;
    Ok(problems(match value::from_value(output, UnknownKeys::Ignore) {
        Ok(output) => Ok(check(input, output)),
        Err(misfit) => Err(misfit),
    }))
}

pub fn run_assume<'a, I: Deserialize<'a>>(covers: impl FnOnce(I) -> bool, input: &'a Value) -> Result<Reply, Misfit> {
    Ok(returns(&covers(value::from_value(input, UnknownKeys::Ignore)?)))
}

fn problems(found: Result<Vec<String>, Misfit>) -> Reply {
    let unreadable = |misfit| vec![format!("the returned value is not of the type that the check reads: {misfit}")];
    returns(&found.unwrap_or_else(unreadable))
}
