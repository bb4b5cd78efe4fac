//! Applies a tolerance to the numbers that stand in a program's texts.

use std::ops::Range;

use super::{Number, Tolerance, Value};

/// Gives `actual`, with each printed number that is near enough spelt as in `expected`. The exit code is no text, so it
/// stays.
pub(super) fn align(expected: &Value, actual: &Value, tolerance: Tolerance) -> Value {
    match (expected, actual) {
        (Value::String(expected), Value::String(actual)) => {
            let mut models = expected.split_inclusive('\n');
            let lines = actual.split_inclusive('\n');
            Value::String(lines.map(|line| align_line(models.next().unwrap_or_default(), line, tolerance)).collect())
        }
        (Value::Object(_), Value::Object(members)) => {
            let aligned = members.iter().map(|(key, member)| match expected.get(key) {
                Some(model) => (key.clone(), align(model, member, tolerance)),
                None => (key.clone(), member.clone()),
            });
            Value::Object(aligned.collect())
        }
        _ => actual.clone(),
    }
}

fn align_line(expected: &str, actual: &str, tolerance: Tolerance) -> String {
    let mut aligned = String::new();
    let mut copied = 0;
    for ((model, wanted), (place, printed)) in numbers(expected).zip(numbers(actual)) {
        if tolerance.admits(wanted, printed) {
            aligned += &actual[copied..place.start];
            aligned += &expected[model];
            copied = place.end;
        }
    }
    aligned + &actual[copied..]
}

/// Finds the numbers that are written as JSON writes them. The digits of `utf8`, `1.2.3` and `05` are mere text.
fn numbers(line: &str) -> impl Iterator<Item = (Range<usize>, Number)> {
    let bytes = line.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let follows_a_word =
        |at: usize| bytes[..at].last().is_some_and(|before| before.is_ascii_alphanumeric() || b"_.".contains(before));
    let mut end = 0;
    let runs = std::iter::from_fn(move || {
        let first = (end..bytes.len()).find(|at| is_digit(*at))?;
        end = first;
        while let Some(length) = continuation(&bytes[end..]) {
            end += length;
        }
        let has_sign = bytes[..first].ends_with(b"-") && !follows_a_word(first - 1);
        Some(first - usize::from(has_sign)..end)
    });
    runs.filter(move |run| !follows_a_word(run.start)).filter_map(|run| match Value::parse(&line[run.clone()]) {
        Ok(Value::Number(number)) => Some((run, number)),
        _ => None,
    })
}

/// Says how many of the first bytes of `rest` carry a number on.
fn continuation(rest: &[u8]) -> Option<usize> {
    match rest {
        [b'0'..=b'9', ..] => Some(1),
        [b'.' | b'e' | b'E', b'0'..=b'9', ..] => Some(2),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => Some(3),
        _ => None,
    }
}
