//! Reads a case's input into a function's parameters.

use std::cell::Cell;

use casebook_engine::protocol::Reply;
use casebook_engine::value::{self, Misfit, UnknownKeys, Value};
use casebook_engine::words;
use serde::Deserialize;

use super::replies::returns;

/// A case's input, on its way into parameters.
pub struct Arguments<'a> {
    input: &'a Value,
    should_call: bool,
    is_bare: Cell<bool>,
    were_read: Cell<bool>,
}

impl<'a> Arguments<'a> {
    pub(super) fn new(input: &'a Value, should_call: bool) -> Self {
        Self { input, should_call, is_bare: Cell::new(false), were_read: Cell::new(false) }
    }

    pub fn declare(&self, parameters: &[&str]) -> Result<(), Misfit> {
        if parameters.len() == 1 {
            self.is_bare.set(true);
            return Ok(());
        }
        let names: Vec<_> = parameters.iter().map(|name| plain_name(name)).collect();
        let Value::Object(members) = self.input else {
            let wanted = if names.is_empty() {
                "{}".to_owned()
            } else {
                format!("an object with the keys {}", names.join(", "))
            };
            return Err(Misfit::new(format!("expected {wanted}, found {}", self.input.kind_name())));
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
            Err(misfit) if self.is_bare.get() => Err(misfit),
            Err(misfit) => Err(misfit.under(&plain_name(parameter))),
        }
    }

    fn value(&self, parameter: &str) -> Result<&'a Value, Misfit> {
        if self.is_bare.get() {
            return Ok(self.input);
        }
        self.input
            .get(plain_name(parameter))
            .ok_or_else(|| Misfit::new(format!("the parameter `{}` is missing", plain_name(parameter))))
    }

    /// Notes that the parameters are read. If only their fit was asked about, it gives the reply.
    pub fn finish(&self) -> Option<Reply> {
        self.were_read.set(true);
        (!self.should_call).then(|| returns(&()))
    }

    pub(super) fn were_read(&self) -> bool {
        self.were_read.get()
    }
}

/// Gives an identifier as a table spells it, without `mut` or `r#`.
pub(super) fn plain_name(identifier: &str) -> &str {
    identifier.trim_start_matches("mut ").trim_start_matches("r#")
}
