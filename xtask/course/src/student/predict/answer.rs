//! Reads a prediction as a student types it, and says which outcomes it describes.

use anyhow::{Result, bail};
use casebook_engine::outcome::{Crash, Outcome};
use casebook_engine::table::{Expectation, Pin, TextPattern};
use casebook_engine::value::{Rules, Value};

pub(crate) const FORMS: &str = "Answer with a JSON value (a string needs no quotes), with one part as `/rows/0/label = VALUE`, or with\n\
                         `error`, `panic`, `timeout` or `crash`. An empty answer skips the question.";

pub(crate) struct Answer {
    pub typed: String,
    claim: Claim,
}

enum Claim {
    /// This claims that the part at `path` is one of these readings of the text: `12.50` may be a number or a string.
    Returns {
        path: Vec<String>,
        readings: Vec<Value>,
    },
    Ends(Pin),
}

impl Answer {
    /// Reads one typed line. An empty line is no answer.
    pub(crate) fn read(typed: &str) -> Result<Option<Self>> {
        let text = typed.trim().replace(['“', '”'], "\"");
        let (word, rest) = text.split_once(':').unwrap_or((&text, ""));
        let message = || TextPattern::Containing(rest.trim().trim_matches('"').to_owned());
        let path_and_value = text.strip_prefix('/').and_then(|it| it.split_once('='));
        let claim = match (word.trim().to_lowercase().as_str(), path_and_value) {
            _ if text.is_empty() => return Ok(None),
            ("error" | "err", _) => Claim::Ends(Pin::Finishes(Expectation::Error(message()))),
            ("panic" | "panics", _) => Claim::Ends(Pin::Finishes(Expectation::Panics(message()))),
            ("timeout", _) => Claim::Ends(Pin::Timeout),
            ("crash", _) => Claim::Ends(Pin::Crash),
            (_, Some((path, value))) => Claim::Returns {
                path: path.trim().split('/').map(str::to_owned).collect(),
                readings: readings(value.trim())?,
            },
            _ => Claim::Returns { path: Vec::new(), readings: readings(&text)? },
        };
        Ok(Some(Self { typed: typed.trim().to_owned(), claim }))
    }

    pub(crate) fn describes(&self, outcome: &Outcome, rules: &Rules) -> bool {
        match (&self.claim, outcome) {
            (Claim::Ends(pin), _) if pin.matches(outcome, rules) => true,
            // A function may well return the word "error".
            (Claim::Ends(_), _) => *outcome == Outcome::Returns(self.typed.as_str().into()),
            (Claim::Returns { path, readings }, Outcome::Returns(whole)) => readings.iter().any(|reading| {
                let mut claimed = whole.clone();
                let Some(part) = part_of(&mut claimed, path) else { return false };
                *part = reading.clone();
                rules.equal(whole, &claimed)
            }),
            _ => false,
        }
    }

    /// Says whether the answer agrees with a table, or gives `None` where the table's text is too short to tell.
    pub(crate) fn describes_reference(&self, reference: &Pin, rules: &Rules) -> Option<bool> {
        let text = |(TextPattern::Containing(text) | TextPattern::Exactly(text)): &TextPattern| text.clone();
        let outcome = match reference {
            Pin::Finishes(Expectation::Returns(value)) => Outcome::Returns(value.clone()),
            Pin::Finishes(Expectation::Error(pattern)) => Outcome::Error(text(pattern)),
            Pin::Finishes(Expectation::Panics(pattern)) => Outcome::Panics { message: text(pattern), location: None },
            Pin::Timeout => Outcome::Timeout,
            Pin::Crash => Outcome::Crash(Crash::Aborted),
            Pin::CompileError(_) => return None,
        };
        let (Claim::Ends(Pin::Finishes(own)), Pin::Finishes(other)) = (&self.claim, reference) else {
            return Some(self.describes(&outcome, rules));
        };
        match (own, other) {
            _ if self.describes(&outcome, rules) => Some(true),
            (Expectation::Error(own), Expectation::Error(other @ TextPattern::Containing(_)))
            | (Expectation::Panics(own), Expectation::Panics(other @ TextPattern::Containing(_))) => {
                other.matches(&text(own)).then_some(true)
            }
            _ => Some(false),
        }
    }

    /// Gives the values that a check can be run on, or `None` for an answer that gives only a part.
    pub(crate) fn whole_values(&self) -> Option<&[Value]> {
        match &self.claim {
            Claim::Returns { path, readings } => path.is_empty().then_some(readings),
            Claim::Ends(_) => Some(&[]),
        }
    }
}

fn readings(text: &str) -> Result<Vec<Value>> {
    match Value::parse(text) {
        Ok(value) => Ok(vec![value, text.into()]),
        Err(error) if text.starts_with(['{', '[', '"']) => bail!("that starts like JSON, but is not: {error}"),
        Err(_) => {
            let unquoted = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
            let nothing = (text == "None").then_some(Value::Null);
            Ok([text].into_iter().chain(unquoted).map(Value::from).chain(nothing).collect())
        }
    }
}

fn part_of<'a>(whole: &'a mut Value, path: &[String]) -> Option<&'a mut Value> {
    path.iter().try_fold(whole, |value, segment| match value {
        Value::Array(items) => items.get_mut(segment.parse::<usize>().ok()?),
        Value::Object(members) => members.iter_mut().find(|(key, _)| key == segment).map(|(_, member)| member),
        _ => None,
    })
}
