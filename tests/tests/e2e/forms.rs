//! The sorts of exercise that `harness!` must make easy to write.

use casebook_tests::Course;
use serde_json::{Value, json};

const LIBRARY: &str = r#"
use std::collections::{BTreeMap, HashMap, HashSet};
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Stack(Vec<i32>);

impl Stack {
    pub fn push(&mut self, item: i32) { self.0.push(item) }
    pub fn pop(&mut self) -> Option<i32> { self.0.pop() }
}

#[derive(Debug)]
pub enum Refusal { TooLarge { limit: u8 } }

pub fn small(n: u8) -> Result<u8, Refusal> {
    if n > 9 { Err(Refusal::TooLarge { limit: 9 }) } else { Ok(n) }
}

pub fn words(text: &str) -> Vec<&str> { text.split(' ').collect() }

pub fn distinct(items: &[u32]) -> HashSet<u32> { items.iter().copied().collect() }

pub fn invert(map: HashMap<i64, u128>) -> BTreeMap<u128, i64> { map.into_iter().map(|(k, v)| (v, k)).collect() }

pub fn grid() -> BTreeMap<(u8, u8), bool> { BTreeMap::from([((0, 0), true)]) }

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Shape { Circle { radius: f32 }, Grid { cells: BTreeMap<String, u64> }, Dot }

#[derive(Serialize, Deserialize)]
#[serde(tag = "t", content = "c")]
pub enum Adjacent { Pair(i8, f64), Nothing }

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Loose { Whole(i64), Real(f64), Text(String) }

#[derive(Serialize, Deserialize)]
pub struct Figure {
    pub name: Option<String>,
    #[serde(flatten)]
    pub shape: Shape,
}

#[derive(Serialize, Deserialize)]
pub struct Open {
    pub id: u8,
    #[serde(flatten)]
    pub rest: BTreeMap<String, f64>,
}
"#;

const HARNESS: &str = r#"
use std::collections::HashMap;

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Operation { Push(i32), Pop }

casebook::harness! {
    use forms as subject;

    /// What each `pop` gave.
    fn stack(operations: Vec<Operation>) {
        let (mut stack, mut popped) = (subject::Stack::default(), Vec::new());
        for operation in operations {
            match operation {
                Operation::Push(item) => stack.push(item),
                Operation::Pop => popped.push(stack.pop()),
            }
        }
        popped
    }
    fn small(n: u8) { subject::small(n) }
    fn words(text: String) { subject::words(&text) }
    fn borrowed(text: &str) { subject::words(text) }
    fn sorted(mut items: Vec<u32>) { items.sort(); &items[..] }
    fn distinct(items: Vec<u32>) { subject::distinct(&items) }
    fn invert(map: HashMap<i64, u128>) { subject::invert(map) }
    fn grid() { subject::grid() }
    fn figure(figure: subject::Figure) { figure }
    fn others(adjacent: Vec<subject::Adjacent>, loose: Vec<subject::Loose>, open: subject::Open) { (adjacent, loose, open) }
    fn sum(a: String, r#type: String) -> Result<i32, Box<dyn std::error::Error>> {
        Ok(a.parse::<i32>()? + r#type.parse::<i32>()?)
    }
    fn first(items: Vec<u32>) -> Option<u32> { Some(items.first()? + 1) }
}
"#;

#[test]
fn each_form_runs_and_is_judged() {
    let echoed = |id: &str, value: Value| json!({"id": id, "input": value, "expected": value});
    let adjacent = json!([{"t": "Pair", "c": [-1, 0.1]}, {"t": "Nothing"}]);
    let loose = json!([1, 1.5, "1"]);
    let open = json!({"id": 1, "whole": 2, "real": 0.1});
    let tables = json!({
        "stack": [
            {"id": "order", "input": [{"push": 1}, {"push": 2}, "pop", "pop", "pop"], "expected": [2, 1, null]},
            {"id": "refused-mistyped", "input": ["pip"], "panics": ""},
        ],
        "small": [
            {"id": "ok", "input": 9, "expected": 9},
            {"id": "by-debug", "input": 10, "error": {"exactly": "TooLarge { limit: 9 }"}},
        ],
        "words": [{"id": "two", "input": "a b", "expected": ["a", "b"]}],
        "borrowed": [{"id": "escaped", "input": "a\n \"b\"", "expected": ["a\n", "\"b\""]}],
        "sorted": [{"id": "in-place", "input": [2, 1], "expected": [1, 2]}],
        "distinct": [
            {"id": "any-order", "input": [5, 4, 3, 2, 1, 1], "expected": [1, 2, 3, 4, 5], "unordered": [""]},
            {"id": "refused-repeat", "input": [1, 1], "expected": [1, 1], "unordered": [""]},
        ],
        "invert": [{"id": "keys", "input": {"-1": u64::MAX, "7": 0}, "expected": {"18446744073709551615": -1, "0": 7}}],
        "grid": [{"id": "refused-tuple-keys", "input": {}, "error": ""}],
        "figure": [
            echoed("circle", json!({"name": "a", "kind": "circle", "radius": 0.1})),
            echoed("grid", json!({"name": null, "kind": "grid", "cells": {"a": u64::MAX}})),
            echoed("dot", json!({"name": null, "kind": "dot"})),
        ],
        "others": [{
            "id": "all",
            "input": {"adjacent": adjacent, "loose": loose, "open": open},
            "expected": [adjacent, loose, open],
        }],
        "sum": [
            {"id": "ok", "input": {"a": "1", "type": "2"}, "expected": 3},
            {"id": "by-display", "input": {"a": "1", "type": "x"}, "error": "invalid digit"},
        ],
        "first": [{"id": "some", "input": [1], "expected": 2}, {"id": "none", "input": [], "expected": null}],
    });
    let course = Course::new();
    let mut exercise = course.add("week-01/forms").shared(LIBRARY).harness(HARNESS);
    for (function, cases) in tables.as_object().unwrap() {
        exercise = exercise.table(function, json!({"function": function, "cases": cases}));
    }
    let refused = [
        ("forms::repaired::stack::refused-mistyped", "`pip`"),
        ("forms::repaired::distinct::refused-repeat", "does not meet this case"),
        ("forms::repaired::grid::refused-tuple-keys", "a result that cannot be compared"),
    ];
    let run = course.cargo(&["test", "--", "repaired"]);
    run.fails_only(&refused.map(|(name, _)| name)).stdout_has("16 passed").lacks("warning");
    for (name, cause) in refused {
        run.failure_has(name, cause);
    }
}

#[test]
fn a_starter_with_only_todo_is_pinned_once_for_the_table() {
    let harness = "casebook::harness! {
        use scratch::{candidate, repaired} as subject;
        fn length(text: String) { subject::length(&text) }
    }";
    let cases = json!([
        {"id": "one", "input": "a", "expected": 1},
        {"id": "two", "input": "ab", "expected": 2},
        {"id": "given", "input": "", "expected": 0, "fails": {"candidate": null}},
    ]);
    let course = Course::new();
    course
        .add("week-01/scratch")
        .module("candidate", "pub fn length(text: &str) -> usize { if text.is_empty() { 0 } else { todo!() } }")
        .module("repaired", "pub fn length(text: &str) -> usize { text.len() }")
        .harness(harness)
        .table("all", json!({"function": "length", "fails": {"candidate": {"panics": "not yet"}}, "cases": cases}));
    course
        .xtask(&["demo", "scratch"])
        .exits(0)
        .stdout_has("candidate / all: 1/3 passed\nrepaired  / all: 3/3 passed\n");
}
