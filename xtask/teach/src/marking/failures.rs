//! The cases that one piece of work failed, each with its likely cause, so that a page can tell of a cause once.

use casebook_engine::outcome::Outcome;
use casebook_engine::report::visible;
use casebook_engine::table::{Case, Expectation, Kind};
use casebook_engine::value::Value;
use serde::{Deserialize, Serialize};

const MOST_SHOWN: usize = 20;
const WIDEST_QUOTE: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Failures(Vec<Failure>);

#[derive(Serialize, Deserialize)]
struct Failure {
    id: String,
    cause: String,
    /// Only the first failures have one, and the first of each cause.
    account: Option<String>,
}

/// The failures that have one cause.
#[derive(Serialize)]
pub(crate) struct Cause<'a> {
    sentence: &'a str,
    ids: Vec<&'a str>,
    accounts: Vec<&'a str>,
}

impl Failures {
    pub(crate) fn add(&mut self, case: &Case, cause: String, account: impl FnOnce() -> String) {
        let shown = || self.0.iter().filter(|failure| failure.account.is_some());
        let is_a_new_cause = shown().count() < 2 * MOST_SHOWN && shown().all(|failure| failure.cause != cause);
        let is_shown = case.is_gate || self.0.len() < MOST_SHOWN || is_a_new_cause;
        self.0.push(Failure { id: visible::line(&case.id), cause, account: is_shown.then(account) });
    }

    /// Puts all the failures down to a mistake that is known to give just these.
    pub(crate) fn put_down_to(&mut self, mistake: &str) {
        self.0.iter_mut().for_each(|failure| failure.cause = visible::line(mistake));
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn accounts(&self) -> impl Iterator<Item = &String> {
        self.0.iter().filter_map(|failure| failure.account.as_ref())
    }

    pub(crate) fn in_full(&self) -> String {
        self.accounts().map(|account| format!("\n{account}")).collect()
    }

    /// The causes are in the order of their first failures.
    pub(crate) fn by_cause(&self) -> Vec<Cause<'_>> {
        let mut causes = Vec::<Cause>::new();
        for Failure { id, cause, account } in &self.0 {
            let at = causes.iter().position(|known| known.sentence == cause).unwrap_or(causes.len());
            if at == causes.len() {
                causes.push(Cause { sentence: cause, ids: Vec::new(), accounts: Vec::new() });
            }
            causes[at].ids.push(id);
            causes[at].accounts.extend(account.as_deref());
        }
        causes
    }
}

/// Says in a sentence how an outcome is wrong, without what is particular to one input.
pub(crate) fn cause(case: &Case, outcome: &Outcome) -> String {
    match (outcome, &case.expectation) {
        _ if case.kind == Kind::Rule => format!("The rule `{}` is broken.", visible::line(&case.id)),
        (Outcome::Timeout, _) => "It takes too long.".to_owned(),
        (Outcome::Crash(_), _) => "It crashes.".to_owned(),
        (Outcome::DoesNotCompile(_), _) => "The cases cannot call it.".to_owned(),
        (Outcome::Panics { message, .. }, _) => format!("It stops with: {}", without_numbers(message)),
        (Outcome::Error(_), Some(Expectation::Error(_))) => "It gives another error than is expected.".to_owned(),
        (Outcome::Error(_), _) => "It gives an error where none is expected.".to_owned(),
        (Outcome::Returns(_), Some(Expectation::Error(_) | Expectation::Panics(_))) => {
            "It gives an answer where an error is expected.".to_owned()
        }
        (Outcome::Returns(actual), Some(Expectation::Returns(expected))) if !case.rules.equal(expected, actual) => {
            difference("The answer", &case.rules.canonical(expected), &case.rules.canonical(actual))
        }
        (Outcome::Returns(_), _) => "The answer does not pass a check.".to_owned(),
        (Outcome::Refused(_) | Outcome::Misfit(_), _) => "It gives no answer that can be compared.".to_owned(),
    }
}

fn without_numbers(message: &str) -> String {
    let pieces = message.lines().next().unwrap_or_default().split(|c: char| c.is_ascii_digit());
    let mut sentence = pieces.collect::<Vec<_>>().join("…");
    while sentence.contains("……") {
        sentence = sentence.replace("……", "…");
    }
    visible::short_line(&sentence, WIDEST_QUOTE)
}

/// Describes the first place at which two values differ. `place` names the values themselves.
fn difference(place: &str, expected: &Value, actual: &Value) -> String {
    let within = match (expected, actual) {
        (Value::String(expected), Value::String(actual)) => return text_difference(place, expected, actual),
        (Value::Array(expected), Value::Array(actual)) if expected.len() != actual.len() => {
            return format!("{place} has too {} items.", if actual.len() > expected.len() { "many" } else { "few" });
        }
        (Value::Array(expected), Value::Array(actual)) => {
            let pair = expected.iter().zip(actual).find(|(expected, actual)| expected != actual);
            pair.map(|(expected, actual)| difference("An item", expected, actual))
        }
        (Value::Object(members), _) => members.iter().find_map(|(key, expected)| {
            let actual = actual.get(key).filter(|actual| *actual != expected)?;
            Some(difference(&format!("`{}`", visible::short_line(key, WIDEST_QUOTE)), expected, actual))
        }),
        _ => None,
    };
    within.unwrap_or_else(|| format!("{place} is not what is expected."))
}

fn text_difference(place: &str, expected: &str, actual: &str) -> String {
    let is_alike_without = |is_left_out: fn(char) -> bool| {
        let kept = |text: &str| text.replace(is_left_out, "");
        kept(expected) == kept(actual)
    };
    let fault = if is_alike_without(char::is_whitespace) {
        "differs only in its spaces or line ends"
    } else if expected.to_lowercase() == actual.to_lowercase() {
        "differs only in its capital letters"
    } else if is_alike_without(|c| !c.is_alphanumeric()) {
        "differs only in its spaces and signs"
    } else {
        "has other text than is expected"
    };
    format!("{place} {fault}.")
}
