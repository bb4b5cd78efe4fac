//! Shows an outcome beside the expectation or the pin that it is held to.

use super::phrases::{field, what_happened, what_is_expected, what_is_pinned};
use super::{diff, program, visible};
use crate::outcome::Outcome;
use crate::table::{Case, Expectation, Kind, Pin, TextPattern};
use crate::value::{Rules, Value};

/// Shows the case's expectation beside an outcome.
pub fn against_case(case: &Case, outcome: &Outcome) -> String {
    match &case.expectation {
        _ if !case.kind.takes_an_input() || matches!(outcome, Outcome::DoesNotCompile(_)) => actual(outcome, case),
        Some(expectation) => {
            side_by_side("expected", expectation, outcome, case) + &wrapped_result(expectation, outcome)
        }
        None => field("expected", "a value that passes the check") + &actual(outcome, case),
    }
}

/// Gives a note for an author who wrote `Ok` or `Err` itself into the expected value.
fn wrapped_result(expectation: &Expectation, outcome: &Outcome) -> String {
    let Expectation::Returns(Value::Object(members)) = expectation else { return String::new() };
    match (&members[..], outcome) {
        ([(key, _)], Outcome::Error(_)) if key == "Err" => {
            field("note", "a table expects an `Err` with the key `error`")
        }
        ([(key, inner)], Outcome::Returns(actual)) if key == "Ok" && inner == actual => {
            field("note", "a table expects an `Ok` by the value inside it")
        }
        _ => String::new(),
    }
}

fn actual(outcome: &Outcome, case: &Case) -> String {
    match (case.kind, outcome) {
        (Kind::Rule, Outcome::Error(words) | Outcome::Refused(words)) => field("actual", &visible::line(words)),
        (Kind::Rule, Outcome::Returns(_)) => field("actual", "the rule is kept"),
        _ => field("actual", &what_happened(outcome, Some(case.limits))),
    }
}

pub(super) fn against_pin(pin: &Pin, outcome: &Outcome, case: &Case) -> String {
    match pin {
        Pin::Finishes(expectation) if case.kind != Kind::Rule => side_by_side("declared", expectation, outcome, case),
        _ => field("declared", &what_is_pinned(pin)) + &actual(outcome, case),
    }
}

fn side_by_side(label: &str, expectation: &Expectation, outcome: &Outcome, case: &Case) -> String {
    let messages = |expected: &str, actual: &str| {
        diff::values([label, "actual"], &expected.into(), &actual.into(), &Rules::default())
    };
    match (expectation, outcome) {
        (Expectation::Returns(expected), Outcome::Returns(actual))
            if case.kind == Kind::Program && !case.rules.equal(expected, actual) =>
        {
            program::differences(label, expected, &case.rules.align(expected, actual)) + &notes_on_rules(&case.rules)
        }
        (Expectation::Returns(expected), Outcome::Returns(actual)) if !case.rules.equal(expected, actual) => {
            field("output", &diff::values([label, "actual"], expected, actual, &case.rules))
                + &notes_on_rules(&case.rules)
        }
        (Expectation::Error(TextPattern::Exactly(expected)), Outcome::Error(actual)) if expected != actual => {
            field("error", &messages(expected, actual))
        }
        (Expectation::Panics(TextPattern::Exactly(expected)), Outcome::Panics { message, .. })
            if expected != message =>
        {
            field("panic", &messages(expected, message)) + &field("actual", &what_happened(outcome, None))
        }
        _ => field(label, &what_is_expected(expectation)) + &actual(outcome, case),
    }
}

fn notes_on_rules(rules: &Rules) -> String {
    let bounds = [(rules.tolerance.absolute, ""), (rules.tolerance.relative, " times the expected one")];
    let bounds: Vec<_> =
        bounds.iter().filter(|(bound, _)| *bound > 0.0).map(|(bound, of)| format!("{bound:?}{of}")).collect();
    let number = if rules.is_for_a_program { "a printed number" } else { "a number" };
    let mut notes = String::new();
    if !bounds.is_empty() {
        notes += &field("note", &format!("{number} may be off by {}", bounds.join(" or by ")));
    }
    if !rules.unordered.is_empty() {
        notes += &field("note", "unordered arrays are shown in the expected order");
    }
    notes
}
