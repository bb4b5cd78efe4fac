//! What counts as the repair doing something new.
//!
//! This stands in for coverage, and needs no special build. Inputs are grouped by the outline of the repair's outcome,
//! such as "an empty list". Each group gives rise to equally many new inputs, so rare outcomes are explored too.

use std::collections::BTreeSet;

use casebook_engine::outcome::Outcome;
use casebook_engine::value::Value;

/// Outlines an outcome: sizes are rough, and order and words taken from the `input` are gone.
pub(crate) fn behaviour(input: &str, outcome: &Outcome) -> String {
    outline(input, &outcome.to_value())
}

fn outline(input: &str, value: &Value) -> String {
    let set = |parts: BTreeSet<String>| Vec::from_iter(parts).join(",");
    match value {
        Value::Number(number) => {
            let sign = number.to_f64().signum();
            let number = number.to_f64().abs();
            format!("{sign}:{}", [0.0, 1.0, 1e3, 4e9].iter().filter(|step| number > **step).count())
        }
        Value::String(text) => {
            let is_own = |word: &&str| !input.contains(word) && !word.starts_with(|c: char| c.is_ascii_digit());
            let words = text.split(|c: char| !c.is_alphanumeric() && c.is_ascii()).filter(is_own);
            format!("'{}{}'", usize::from(text.is_empty()), set(words.take(6).map(str::to_owned).collect()))
        }
        Value::Array(items) => {
            format!("{}[{}]", items.len().min(3), set(items.iter().map(|it| outline(input, it)).collect()))
        }
        Value::Object(members) => {
            let member =
                |(key, member): &(String, Value)| outline(input, &key.as_str().into()) + &outline(input, member);
            format!("{{{}}}", set(members.iter().map(member).collect()))
        }
        _ => value.to_string(),
    }
}
