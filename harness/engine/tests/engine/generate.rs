//! Random values, from a fixed seed.

use std::collections::BTreeMap;

use casebook_engine::value::{Number, Value};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Pieces of text that are invisible, look like each other, or look like the marks of a diff.
const CONFUSING: &[&str] = &[
    "a",
    "\u{430}",
    "é",
    "e\u{301}",
    " ",
    "\u{a0}",
    "\u{200b}",
    "\u{3164}",
    "\t",
    "\n",
    "\r",
    "\\",
    "\\n",
    "\"",
    "·",
    "→",
    "␍",
    "│",
    "\\u{a0}",
    "\u{1b}[0m",
    "\u{202e}",
    "1",
    "null",
    "text:",
    "[",
    "]",
    ", ",
];

pub fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(CONFUSING), 0..5).prop_map(|pieces| pieces.concat())
}

/// Crowded round the places where integers and floats part ways.
pub fn number() -> impl Strategy<Value = Number> {
    let edges = select(vec![0, 1 << 53, 1 << 64, 10_u128.pow(23), 1 << 127, u128::MAX - 2]);
    let integer = (any::<bool>(), edges, 0..3_u128).prop_map(|(negative, edge, step)| Number::Integer {
        negative: negative && edge + step > 0,
        magnitude: edge + step,
    });
    prop_oneof![
        integer.clone(),
        integer.prop_map(|integer| Number::Float(integer.to_f64())),
        (prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL | prop::num::f64::ZERO).prop_map(Number::Float),
    ]
}

pub fn value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        number().prop_map(Value::Number),
        text().prop_map(Value::String),
    ];
    scalar.prop_recursive(3, 16, 4, |inner| {
        let members = prop::collection::btree_map(text(), inner.clone(), 0..4);
        prop_oneof![
            prop::collection::vec(inner, 0..4).prop_map(Value::Array),
            members.prop_map(|members: BTreeMap<_, _>| Value::Object(members.into_iter().collect())),
        ]
    })
}

/// `value` with `part` in place of whatever the choices in `route` lead to.
pub fn with_part(value: &Value, route: &[usize], part: &Value) -> Value {
    let mut changed = value.clone();
    let mut place = &mut changed;
    for choice in route {
        let size = match &*place {
            Value::Array(items) => items.len(),
            Value::Object(members) => members.len(),
            _ => 0,
        };
        let Some(index) = choice.checked_rem(size) else { break };
        place = match place {
            Value::Array(items) => &mut items[index],
            Value::Object(members) => &mut members[index].1,
            _ => unreachable!("a scalar has no parts"),
        };
    }
    *place = part.clone();
    changed
}

/// Two values that are the same but for one place.
pub fn near_pair() -> impl Strategy<Value = (Value, Value)> {
    let parts = prop_oneof![
        (text(), text(), text())
            .prop_map(|(start, a, b)| (Value::String(start.clone() + &a), Value::String(start + &b))),
        (number(), number()).prop_map(|(a, b)| (Value::Number(a), Value::Number(b))),
        (value(), value()),
    ];
    (value(), any::<[usize; 3]>(), parts)
        .prop_map(|(whole, route, (a, b))| (with_part(&whole, &route, &a), with_part(&whole, &route, &b)))
}
