//! Rust names for the functions and parameters of imported data.

use super::syntax;

/// Even `r#` does not make a name of these.
pub(crate) const RESERVED: &[&str] = &["crate", "self", "super"];

pub(crate) fn signature(function: &str, parameters: &[String]) -> String {
    let parameters: Vec<_> = parameters.iter().map(|name| spelled(name)).collect();
    format!("fn {}({})", spelled(function), parameters.join(", "))
}

/// Spells a name as `harness!` has to have it.
fn spelled(name: &str) -> String {
    if syntax::is_keyword(name) { format!("r#{name}") } else { name.to_owned() }
}
