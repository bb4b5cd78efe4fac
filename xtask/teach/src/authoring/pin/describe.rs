//! Makes the pin that describes an outcome.

use casebook_engine::outcome::Outcome;
use casebook_engine::runner::Observation;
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

/// Pins a failed test by the opening words of its message. The rest often has a path or a random name in it.
pub(crate) fn by_its_opening(language: &dyn Teaching, seen: &Observation) -> Option<Pin> {
    let message_of = |outcome: &Outcome| match outcome {
        Outcome::Error(message) | Outcome::Panics { message, .. } => Some(message.clone()),
        _ => None,
    };
    let message = message_of(&seen.call.outcome)?;
    let line = language.lasting_part(&message).split(['\n', '/', '\\']).next().unwrap_or_default();
    let other = seen.another_time.as_ref().and_then(message_of).unwrap_or(message.clone());
    let mut opening = line.trim_end();
    while !other.contains(opening) {
        opening = opening.rsplit_once(' ').unwrap_or_default().0;
    }
    let pattern = TextPattern::Containing(opening.to_owned());
    let is_an_error = matches!(seen.call.outcome, Outcome::Error(_));
    Some(Pin::Finishes(if is_an_error { Expectation::Error(pattern) } else { Expectation::Panics(pattern) }))
}
