//! The parts of a string that a change takes as wholes.

use casebook_engine::value::Value;

/// Splits a text into runs of letters, runs of digits, and every other character by itself.
pub(super) fn tokens(text: &str) -> Vec<String> {
    let class = |c: &char| (c.is_alphabetic() || *c == '_', c.is_ascii_digit());
    let characters: Vec<_> = text.chars().collect();
    characters.chunk_by(|a, b| class(a) == class(b) && class(a) != (false, false)).map(String::from_iter).collect()
}

/// Gives the number that each token of a string spells, if it spells one. Any other value has no tokens.
pub(super) fn numbers_by_token(value: &Value) -> Vec<Option<i128>> {
    tokens(value.as_str().unwrap_or_default()).iter().map(|token| token.parse().ok()).collect()
}
