//! Rust names for the functions and parameters of imported data.

use std::collections::HashSet;

use heck::ToSnakeCase;

use super::syntax;

pub(crate) fn identifiers(names: &[&str]) -> Vec<String> {
    let mut taken = HashSet::from(["", "crate", "self", "super"].map(str::to_owned));
    let identifier = |name: &&str| {
        let name = name.to_snake_case();
        let name = if name.starts_with(char::is_numeric) { format!("_{name}") } else { name };
        let mut choices = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}_{number}")));
        choices.find(|choice| taken.insert(choice.clone())).unwrap_or_default()
    };
    names.iter().map(identifier).collect()
}

pub(crate) fn signature(function: &str, parameters: &[String]) -> String {
    let parameters: Vec<_> = parameters.iter().map(|name| spelled(name)).collect();
    format!("fn {}({})", spelled(function), parameters.join(", "))
}

/// Spells a name as `harness!` has to have it.
fn spelled(name: &str) -> String {
    if syntax::is_keyword(name) { format!("r#{name}") } else { name.to_owned() }
}
