//! Reads, writes and compares JSON values.
//!
//! Casebook has a value of its own because `serde_json::Value` rounds integers beyond 64 bits, turns NaN into `null`
//! and keeps the last of repeated keys. Each of those can hide a difference.

mod canonical;
mod compare;
mod deserialize;
mod number;
mod pairing;
mod parse;
mod pointer;
mod printed;
mod serialize;
mod tolerance;

use std::cmp::Ordering;
use std::fmt::{self, Write};

pub use self::compare::Rules;
pub use self::deserialize::{Misfit, UnknownKeys, from_value};
pub use self::number::Number;
pub use self::parse::{Kind, Member, Node, Span, SyntaxError, parse};
pub use self::pointer::{Pointer, path_text};
pub use self::serialize::{MAX_VALUE_BYTES, Unwritable, to_json};
pub use self::tolerance::Tolerance;

/// How deep a value may nest.
pub(crate) const MAX_DEPTH: usize = 100;

/// A JSON value. `==` ignores key order and compares numbers by value.
#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    /// These are the digits of an integer that needs more than 128 bits. It equals only the very same integer.
    Huge(String),
    String(String),
    Array(Vec<Value>),
    /// Members in the order written; no key repeats.
    Object(Vec<(String, Value)>),
}

impl Value {
    pub fn object<'a>(members: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let owned = members.into_iter().map(|(key, value)| (key.to_owned(), value));
        Self::Object(owned.collect())
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        match self {
            Self::Object(members) => members.iter().find(|(name, _)| name == key).map(|(_, value)| value),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// In an input, a member that is `null` and one that is left out give the same call.
    pub fn without_nulls(&self) -> Self {
        match self {
            Self::Array(items) => Self::Array(items.iter().map(Self::without_nulls).collect()),
            Self::Object(members) => {
                let stated = members.iter().filter(|(_, member)| *member != Self::Null);
                Self::object(stated.map(|(key, member)| (&**key, member.without_nulls())))
            }
            scalar => scalar.clone(),
        }
    }

    /// Names the kind of this value, as a message would say it.
    pub fn kind_name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Number(_) | Self::Huge(_) => "a number",
            Self::String(_) => "a string",
            Self::Array(_) => "an array",
            Self::Object(_) => "an object",
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Null => 0,
            Self::Bool(_) => 1,
            Self::Number(_) => 2,
            Self::String(_) => 3,
            Self::Array(_) => 4,
            Self::Object(_) => 5,
            Self::Huge(_) => 6,
        }
    }

    /// Compares two values whose keys are already sorted. The order is total.
    fn order(&self, other: &Self) -> Ordering {
        fn first(mut orders: impl Iterator<Item = Ordering>) -> Option<Ordering> {
            orders.find(|order| order.is_ne())
        }
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Number(a), Self::Number(b)) => a.order(*b),
            (Self::String(a), Self::String(b)) | (Self::Huge(a), Self::Huge(b)) => a.cmp(b),
            (Self::Array(a), Self::Array(b)) => {
                first(a.iter().zip(b).map(|(a, b)| a.order(b))).unwrap_or(a.len().cmp(&b.len()))
            }
            (Self::Object(a), Self::Object(b)) => {
                first(a.iter().zip(b).map(|(a, b)| a.0.cmp(&b.0).then_with(|| a.1.order(&b.1))))
                    .unwrap_or(a.len().cmp(&b.len()))
            }
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

/// Writes the value as JSON on one line.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => out.write_str("null"),
            Self::Bool(value) => value.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Huge(digits) => out.write_str(digits),
            Self::String(text) => out.write_str(&quoted(text)),
            Self::Array(items) => {
                out.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    out.write_str(if index == 0 { "" } else { ", " })?;
                    item.fmt(out)?;
                }
                out.write_char(']')
            }
            Self::Object(members) => {
                out.write_char('{')?;
                for (index, (key, value)) in members.iter().enumerate() {
                    out.write_str(if index == 0 { "" } else { ", " })?;
                    write!(out, "{}: {value}", quoted(key))?;
                }
                out.write_char('}')
            }
        }
    }
}

/// Writes `text` as a JSON string.
pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("a string is always JSON")
}
