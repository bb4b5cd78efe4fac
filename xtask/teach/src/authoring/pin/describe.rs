//! The pin that describes an outcome.

use casebook_engine::outcome::Outcome;
use casebook_engine::table::{Expectation, Pin, TextPattern};
use casebook_engine::value::Rules;

/// The parts of the standard library's panics that its versions have in common.
const LASTING_WORDS: &[&str] = &["is not a char boundary", "out of bounds", "out of range", "on a `None` value"];

/// There is none for an outcome that no pin can match.
pub fn of(outcome: &Outcome, rules: &Rules) -> Option<Pin> {
    let pattern = |text: &str| match text {
        "" => TextPattern::Exactly(String::new()),
        text => TextPattern::Containing(text.to_owned()),
    };
    Some(Pin::Finishes(match outcome {
        Outcome::Returns(value) if rules.unordered.is_empty() => Expectation::Returns(value.clone()),
        Outcome::Returns(value) => Expectation::Returns(rules.canonical(value)),
        Outcome::Error(message) => Expectation::Error(pattern(message)),
        Outcome::Panics { message, .. } => Expectation::Panics(pattern(
            LASTING_WORDS.iter().find(|words| message.contains(**words)).unwrap_or(&&**message),
        )),
        Outcome::Timeout => return Some(Pin::Timeout),
        Outcome::Crash(_) => return Some(Pin::Crash),
        Outcome::DoesNotCompile(errors) => return Some(Pin::CompileError(errors.cause().to_owned())),
        Outcome::Refused(_) | Outcome::Misfit(_) => return None,
    }))
}
