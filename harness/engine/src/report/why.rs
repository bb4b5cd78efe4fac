//! Writes a `why` for a case that has none. A student may read it, so it gives neither the input nor the answer.

use crate::table::{Case, Expectation, Kind};
use crate::value::Value;

const MOST_FEATURES: usize = 3;

type Feature = (&'static str, fn(&Value) -> bool);

/// What code often overlooks in an input.
const FEATURES: &[Feature] = &[
    ("an empty list", |it| matches!(it, Value::Array(items) if items.is_empty())),
    ("an empty text", |it| it.as_str() == Some("")),
    ("a repeated element", |it| matches!(it, Value::Array(items) if has_repeat(items))),
    ("a negative number", |it| number(it).is_some_and(|number| number < 0.0)),
    ("a zero", |it| number(it) == Some(0.0)),
    ("a very large number", |it| number(it).is_some_and(|number| number.abs() >= 1e9)),
    ("a number that is not finite", |it| matches!(it.as_str(), Some("NaN" | "Infinity" | "-Infinity"))),
    ("whitespace at the end of a text", |it| {
        it.as_str().is_some_and(|text| text.trim() != text.trim_end_matches('\n'))
    }),
    ("a character beyond ASCII", |it| it.as_str().is_some_and(|text| !text.is_ascii())),
    ("a list of one element", |it| matches!(it, Value::Array(items) if items.len() == 1)),
];

pub fn describe(case: &Case) -> String {
    let demand = match (case.kind, &case.expectation) {
        (Kind::Test, _) => return "This test checks a rule of the contract on a further input.".to_owned(),
        (Kind::Rule, _) => return "This rule is on how the code is written.".to_owned(),
        (_, Some(Expectation::Error(_))) => "The contract requires an error",
        (_, Some(Expectation::Panics(_))) => "The contract requires a panic",
        (Kind::Program, _) => "The program has to give the output and the exit code that the contract requires",
        (Kind::Function, _) => "The function has to return what the contract requires",
    };
    let features = FEATURES.iter().filter(|(_, holds)| has(&case.input, *holds)).map(|(words, _)| *words);
    match features.take(MOST_FEATURES).collect::<Vec<_>>().split_last() {
        None => format!("{demand} for a further input that it covers."),
        Some((only, [])) => format!("{demand} for an input with {only}."),
        Some((last, others)) => format!("{demand} for an input with {} and {last}.", others.join(", ")),
    }
}

fn has(value: &Value, holds: fn(&Value) -> bool) -> bool {
    holds(value)
        || match value {
            Value::Array(items) => items.iter().any(|item| has(item, holds)),
            Value::Object(members) => members.iter().any(|(_, member)| has(member, holds)),
            _ => false,
        }
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Number(number) => Some(number.to_f64()),
        _ => None,
    }
}

fn has_repeat(items: &[Value]) -> bool {
    let mut seen = std::collections::HashSet::new();
    !items.iter().all(|item| seen.insert(item.to_string()))
}
