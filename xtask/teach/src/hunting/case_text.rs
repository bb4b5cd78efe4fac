//! Spells a generated case as a table has it.

use casebook_engine::report::why;
use casebook_engine::table::{Case, Expectation, Limits, Pin};
use casebook_engine::value::{Number, Value};

use super::confirm::Finding;
use casebook_course::table_text::Draft;

/// The case gets its id from `number`.
pub(crate) fn draft(number: usize, finding: &Finding, pins: &[(String, Pin)]) -> Draft {
    let case = &finding.generated.case;
    let Case { input, expectation, checks, rules, limits, .. } = case;
    let count = |count: u128| Value::Number(Number::Integer { negative: false, magnitude: count });
    let mut keys = vec![("id", format!("hunted-{number}").as_str().into()), ("input", input.clone())];
    keys.extend(expectation.as_ref().map(|expectation| match expectation {
        Expectation::Returns(value) => ("expected", value.clone()),
        Expectation::Error(pattern) => ("error", pattern.to_value()),
        Expectation::Panics(pattern) => ("panics", pattern.to_value()),
    }));
    // With `expected`, the checks add nothing.
    keys.extend(checks.first().filter(|_| expectation.is_none()).map(|name| ("check", name.as_str().into())));
    let bounds = [("absolute", rules.tolerance.absolute), ("relative", rules.tolerance.relative)];
    let bounds = bounds.into_iter().filter(|(_, it)| *it > 0.0);
    let bounds: Vec<_> = bounds.map(|(key, it)| (key, Value::Number(Number::Float(it)))).collect();
    if !bounds.is_empty() {
        keys.push(("tolerance", Value::object(bounds)));
    }
    let expected = expectation.as_ref().and_then(Expectation::returned);
    let pointers =
        rules.unordered.iter().filter(|it| expected.is_none_or(|value| it.reaches_array(value, &rules.unordered)));
    let pointers: Vec<_> = pointers.map(|pointer| Value::String(pointer.to_string())).collect();
    if !pointers.is_empty() {
        keys.push(("unordered", Value::Array(pointers)));
    }
    if rules.is_exact {
        keys.push(("exact", Value::Bool(true)));
    }
    let usual = Limits::default();
    if limits.timeout != usual.timeout {
        keys.push(("timeout_ms", count(limits.timeout.as_millis())));
    }
    if limits.memory_mb != usual.memory_mb {
        keys.push(("memory_mb", count(limits.memory_mb.into())));
    }
    if !pins.is_empty() {
        keys.push(("fails", Value::object(pins.iter().map(|(name, pin)| (&**name, pin.to_value())))));
    }
    let why = if finding.clauses.is_empty() { why::describe(case) } else { finding.clauses.join(" ") };
    keys.push(("why", why.as_str().into()));
    Draft::object(keys.iter().map(|(key, value)| (*key, Draft::of(value))))
}
