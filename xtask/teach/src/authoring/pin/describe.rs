//! Makes the pin that describes an outcome.

use casebook_engine::outcome::Outcome;
use casebook_engine::table::{Expectation, Pin, TextPattern};
use casebook_engine::value::Rules;

use crate::languages::Teaching;

/// Gives nothing for an outcome that no pin can match.
pub(crate) fn of(language: &dyn Teaching, outcome: &Outcome, rules: &Rules) -> Option<Pin> {
    let pattern = |text: &str| match text {
        "" => TextPattern::Exactly(String::new()),
        text => TextPattern::Containing(text.to_owned()),
    };
    Some(Pin::Finishes(match outcome {
        Outcome::Returns(value) if rules.unordered.is_empty() => Expectation::Returns(value.clone()),
        Outcome::Returns(value) => Expectation::Returns(rules.canonical(value)),
        Outcome::Error(message) => Expectation::Error(pattern(message)),
        Outcome::Panics { message, .. } => Expectation::Panics(pattern(language.lasting_part(message))),
        Outcome::Timeout => return Some(Pin::Timeout),
        Outcome::Crash(_) => return Some(Pin::Crash),
        Outcome::DoesNotCompile(errors) => return Some(Pin::CompileError(errors.cause().to_owned())),
        Outcome::Refused(_) | Outcome::Misfit(_) => return None,
    }))
}
