//! Names that an author's exercises, functions and parameters can have.

use std::collections::HashSet;

use heck::ToSnakeCase;

/// Turns each of `names` into a name in snake case. No two come out alike, and none is `reserved`.
pub(crate) fn identifiers(names: &[&str], reserved: &[&str]) -> Vec<String> {
    let mut taken: HashSet<_> = reserved.iter().chain([&""]).map(|name| name.to_string()).collect();
    let identifier = |name: &&str| {
        let name = name.to_snake_case();
        let name = if name.starts_with(char::is_numeric) { format!("_{name}") } else { name };
        let mut choices = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}_{number}")));
        choices.find(|choice| taken.insert(choice.clone())).unwrap_or_default()
    };
    names.iter().map(identifier).collect()
}

/// Says whether every system, shell and course platform takes `name` as it is.
pub(crate) fn is_plain(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c))
}
