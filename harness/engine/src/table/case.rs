//! Describes one case: what it calls, what it expects, and its pins.

use std::time::Duration;

use crate::outcome::Outcome;
use crate::value::{Rules, Span, Value};

/// What a test that passes, or a rule that is kept, is said to return.
pub const TEST_PASSES: &str = "ok";

/// What a case calls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Function,
    Program,
    /// The case calls the ordinary test that has its id as a name.
    Test,
    /// The case calls nothing. Its input is a [rule](crate::rule::Rule), which is judged from the source.
    Rule,
}

impl Kind {
    pub(super) const ALL: [Self; 4] = [Self::Function, Self::Program, Self::Test, Self::Rule];

    /// Gives the key that names what a table of this kind calls.
    pub fn key(self) -> &'static str {
        match self {
            Self::Function => "function",
            Self::Program => "program",
            Self::Test => "tests",
            Self::Rule => "rules",
        }
    }

    /// Says whether its cases give the code an input, so that others can be made up.
    pub fn takes_an_input(self) -> bool {
        matches!(self, Self::Function | Self::Program)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub kind: Kind,
    pub id: String,
    pub input: Value,
    /// If there is no expectation, any return that passes the checks meets the case.
    pub expectation: Option<Expectation>,
    pub checks: Vec<String>,
    /// The pins by implementation, with those that the case inherits from its table.
    pub pins: Vec<(String, Pin)>,
    pub why: Option<String>,
    pub hint: Option<String>,
    pub points: f64,
    /// Code that breaks this rule gets no mark for the exercise.
    pub is_gate: bool,
    /// A `$file` of the case has `\r\n`, which was taken as `\n`.
    pub has_changed_line_ends: bool,
    pub rules: Rules,
    pub limits: Limits,
    pub id_span: Span,
    pub input_span: Span,
}

impl Case {
    pub fn pin(&self, implementation: &str) -> Option<&Pin> {
        self.pins.iter().find(|(name, _)| name == implementation).map(|(_, pin)| pin)
    }
}

/// The time and the memory that one call may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub timeout: Duration,
    pub memory_mb: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(5), memory_mb: 1024 }
    }
}

/// What an error's or a panic's message must be.
#[derive(Clone, Debug)]
pub enum TextPattern {
    Containing(String),
    Exactly(String),
}

impl TextPattern {
    pub fn matches(&self, message: &str) -> bool {
        match self {
            Self::Containing(part) => message.contains(part),
            Self::Exactly(whole) => message == whole,
        }
    }

    /// Says whether every message that matches this matches `other`.
    fn implies(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Exactly(text), _) | (Self::Containing(text), Self::Containing(_)) => other.matches(text),
            (Self::Containing(_), Self::Exactly(_)) => false,
        }
    }

    /// Gives this in the form that a table writes.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Containing(part) => part.as_str().into(),
            Self::Exactly(whole) => Value::object([("exactly", whole.as_str().into())]),
        }
    }
}

/// An outcome that a contract can require.
#[derive(Clone, Debug)]
pub enum Expectation {
    Returns(Value),
    Error(TextPattern),
    Panics(TextPattern),
}

impl Expectation {
    pub fn matches(&self, outcome: &Outcome, rules: &Rules) -> bool {
        match (self, outcome) {
            (Self::Returns(expected), Outcome::Returns(actual)) => rules.equal(expected, actual),
            (Self::Error(pattern), Outcome::Error(message))
            | (Self::Panics(pattern), Outcome::Panics { message, .. }) => pattern.matches(message),
            _ => false,
        }
    }

    pub fn returned(&self) -> Option<&Value> {
        match self {
            Self::Returns(value) => Some(value),
            _ => None,
        }
    }
}

/// The wrong outcome that a flawed implementation is declared to have.
#[derive(Clone, Debug)]
pub enum Pin {
    Finishes(Expectation),
    Timeout,
    Crash,
    /// The code of the compiler's first error, or some of its words if it has none.
    CompileError(String),
}

impl Pin {
    pub fn matches(&self, outcome: &Outcome, rules: &Rules) -> bool {
        match self {
            Self::Finishes(expectation) => expectation.matches(outcome, rules),
            Self::Timeout => matches!(outcome, Outcome::Timeout),
            Self::Crash => matches!(outcome, Outcome::Crash(_)),
            Self::CompileError(cause) => matches!(outcome, Outcome::DoesNotCompile(it) if it.cause().contains(cause)),
        }
    }

    pub fn returned(&self) -> Option<&Value> {
        match self {
            Self::Finishes(expectation) => expectation.returned(),
            _ => None,
        }
    }

    /// Says whether the pin describes just what `expectation` requires, and so no failure.
    pub(super) fn fulfils(&self, expectation: &Expectation, rules: &Rules) -> bool {
        let Self::Finishes(pinned) = self else { return false };
        match (pinned, expectation) {
            (Expectation::Returns(pinned), Expectation::Returns(expected)) => rules.equal(expected, pinned),
            (Expectation::Error(pinned), Expectation::Error(expected))
            | (Expectation::Panics(pinned), Expectation::Panics(expected)) => pinned.implies(expected),
            _ => false,
        }
    }

    /// Gives this in the form that a table writes.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Finishes(Expectation::Returns(value)) => Value::object([("returns", value.clone())]),
            Self::Finishes(Expectation::Error(pattern)) => Value::object([("error", pattern.to_value())]),
            Self::Finishes(Expectation::Panics(pattern)) => Value::object([("panics", pattern.to_value())]),
            Self::Timeout => "timeout".into(),
            Self::Crash => "crash".into(),
            Self::CompileError(cause) => Value::object([("compile_error", cause.as_str().into())]),
        }
    }
}
