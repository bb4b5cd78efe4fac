//! The patterns that a function's tables show, and the inputs that keep them.

use casebook_engine::outcome::Outcome;
use casebook_engine::value::{self, UnknownKeys, Value};
use casebook_teach::hunting::inputs::{Inputs, Literals};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::value;

fn with_inputs<T: DeserializeOwned>(known: serde_json::Value, test: impl FnOnce(Inputs)) {
    let known: Vec<_> = known.as_array().unwrap().iter().map(value).collect();
    let known: Vec<_> = known.iter().map(|input| (input, &Outcome::Timeout)).collect();
    let fits = |input: &Value| Ok(value::from_value::<T>(input, UnknownKeys::Refuse).err());
    test(Inputs::new(&known, &Literals::default(), &fits, 0).unwrap());
}

/// Each input comes with the first pattern that it breaks, or with "" for none.
#[track_caller]
fn breaks<T: DeserializeOwned>(known: serde_json::Value, inputs: serde_json::Value) {
    with_inputs::<T>(known, |Inputs { patterns, .. }| {
        for pair in inputs.as_array().unwrap() {
            let broken = patterns.broken_by(&value(&pair[0]));
            assert_eq!(broken.first().map_or("", |&at| &patterns.all[at].id), pair[1], "{}", pair[0]);
        }
    });
}

#[derive(Deserialize)]
#[expect(dead_code)]
struct Search {
    x: i32,
    seq: Vec<i32>,
}

fn searches() -> serde_json::Value {
    json!([{"x": 9, "seq": [-5, 1, 3]}, {"x": -7, "seq": [1, 5, 10]}, {"x": 0, "seq": []}])
}

#[test]
fn numbers_and_lists() {
    breaks::<i32>(
        json!([1, 20]),
        json!([[7, ""], [-1, "input-not-negative"], [0, "input-not-zero"], [i32::MAX, "input-small"]]),
    );
    breaks::<f64>(json!([0, -1.5]), json!([[2.25, ""], ["NaN", "input-finite"], [1e-300, "input-not-tiny"]]));
    let search = |seq| json!({"x": 1, "seq": seq});
    let inputs = json!([[search([2, 4]), ""], [search([4, 2]), "seq-sorted"], [search([2, 2]), "seq-distinct"]]);
    breaks::<Search>(searches(), inputs);
    let people = json!([[["F", 30], ["M", 12], ["F", 31]], [["M", 5], ["F", 3]]]);
    let inputs =
        json!([[[["M", 4], ["F", 4]], "input-1-distinct"], [[["X", 4]], "item-0-words"], [[], "input-not-empty"]]);
    breaks::<Vec<(String, u8)>>(people, inputs);
    breaks::<Vec<Vec<u8>>>(json!([[[0, 0], [0, 0]], [[0], [0]]]), json!([[[[0, 0], [0]], "input-one-length"]]));
}

#[test]
fn two_parts() {
    breaks::<(Vec<u8>, u8)>(
        json!([[[7, 7], 1], [[7], 0]]),
        json!([[[[7, 7], 2], "input-1-indexes-0"], [[[7, 7, 7], 2], ""]]),
    );
    breaks::<(u8, u8)>(json!([[0, 0], [1, 5]]), json!([[[5, 5], ""], [[5, 1], "input-0-up-to-1"]]));
    breaks::<(String, String)>(json!([["ab", "cd"], ["a", "b"]]), json!([[["ab", "c"], "input-0-as-long-as-1"]]));
}

#[test]
fn strings() {
    let inputs = json!([
        ["a Red-hot tip", ""],
        ["", "input-not-empty"],
        ["a\u{3000}b", "input-ascii"],
        ["a,b", "input-characters"],
        ["a  b", "input-layout"],
        ["redHot", "input-layout"],
    ]);
    breaks::<String>(json!(["Two words", "one-off"]), inputs);
    let inputs = json!([
        ["2023-06-11", ""],
        ["2023-6-11", "input-format"],
        ["2023-06-31", "input-date"],
        ["1066-06-11", "input-bounds"]
    ]);
    breaks::<String>(json!(["2023-05-31", "2024-12-01"]), inputs);
}

#[test]
fn a_sorted_list_is_changed_into_many_other_sorted_lists() {
    with_inputs::<Search>(searches(), |mut inputs| {
        let made: Vec<_> = std::iter::from_fn(|| inputs.make(<[usize]>::is_empty)).take(1000).collect();
        let lists =
            made.iter().filter_map(|input| value::from_value::<Vec<i32>>(input.get("seq")?, UnknownKeys::Refuse).ok());
        let lists: std::collections::HashSet<_> = lists.collect();
        assert!(lists.len() > 300 && lists.iter().all(|list| list.is_sorted_by(|a, b| a < b)), "{}", lists.len());
        let sorted = inputs.patterns.all.iter().position(|pattern| pattern.id == "seq-sorted").unwrap();
        let asks = "In all 3 of your cases `seq` is sorted. Must it work when `seq` is not sorted? \
            Only 2 cases show this, so the pattern is weak.";
        assert_eq!(inputs.patterns.question(sorted), asks);
    });
}
