//! From a case's input to a Rust type, and from a returned type to a value.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;

use casebook_engine::value::{UnknownKeys, Value, from_value, to_json};
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::generate::seeded;
use crate::sample::json;

fn input<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    from_value(&json(text), UnknownKeys::Refuse).map_err(|misfit| misfit.to_string())
}

fn output(returned: &impl Serialize) -> Value {
    json(&to_json(returned).unwrap())
}

#[track_caller]
fn assert_both_ways<T: Serialize + DeserializeOwned + PartialEq + Debug>(typed: T, text: &str) {
    assert_eq!(output(&typed), json(text));
    assert_eq!(input(text), Ok(typed));
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Point {
    x: f32,
    #[serde(default)]
    y: Option<i64>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Step {
    Clear,
    Push(u8),
    Swap(u8, u8),
    Move { to: Point },
}

#[test]
fn numbers_keep_every_digit() {
    assert_both_ways(u128::MAX, "340282366920938463463374607431768211455");
    assert_both_ways(i128::MIN, "-170141183460469231731687303715884105728");
    assert_both_ways(10_u128.pow(30), "1e30");
    assert_both_ways(1e23_f64, "100000000000000000000000");
    assert_both_ways(3_u8, "3.0");
    assert_both_ways(3.0_f64, "3");
    assert_both_ways(0.1_f32, "0.1");
}

#[test]
fn nan_and_infinity_are_strings_and_never_null() {
    assert_eq!(output(&(f64::NAN, f32::NAN, None::<f64>, ())), json(r#"["NaN", "NaN", null, null]"#));
    assert_both_ways([f64::INFINITY, f64::NEG_INFINITY], r#"["Infinity", "-Infinity"]"#);
    assert!(input::<f32>(r#""NaN""#).unwrap().is_nan());
    assert!(input::<f64>("null").is_err());
}

#[test]
fn maps_take_integer_and_other_scalar_keys() {
    assert_both_ways(BTreeMap::from([(-1, 'a'), (20, 'b')]), r#"{"20": "b", "-1": "a"}"#);
    assert_both_ways(HashMap::from([(u128::MAX, ())]), r#"{"340282366920938463463374607431768211455": null}"#);
    assert_both_ways(BTreeMap::from([(true, 1)]), r#"{"true": 1}"#);
    assert!(input::<BTreeMap<u8, u8>>(r#"{"1": 1, "01": 2}"#).unwrap_err().starts_with("at /01: "));
}

#[test]
fn enums_work_in_each_of_serdes_forms() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "op")]
    enum Internal {
        Scale { by: f64, times: u64 },
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "op", content = "with")]
    enum Adjacent {
        Add(f32),
        Stop,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Count(u64),
        Share(f64),
        Name(String),
    }
    let steps = [Step::Clear, Step::Push(1), Step::Swap(1, 2), Step::Move { to: Point { x: 0.5, y: None } }];
    assert_both_ways(steps, r#"["Clear", {"Push": 1}, {"Swap": [1, 2]}, {"Move": {"to": {"x": 0.5, "y": null}}}]"#);
    assert_both_ways(
        Internal::Scale { by: 0.1, times: u64::MAX },
        r#"{"by": 0.1, "times": 18446744073709551615, "op": "Scale"}"#,
    );
    assert_both_ways([Adjacent::Add(0.1), Adjacent::Stop], r#"[{"with": 0.1, "op": "Add"}, {"op": "Stop"}]"#);
    assert_both_ways([Untagged::Count(1), Untagged::Share(0.5), Untagged::Name("a".into())], r#"[1, 0.5, "a"]"#);
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened {
    name: String,
    #[serde(flatten)]
    at: Point,
    #[serde(flatten)]
    rest: BTreeMap<String, f64>,
}

#[test]
fn flattened_types_keep_their_floats() {
    let typed = Flattened { name: "a".into(), at: Point { x: 0.1, y: Some(-2) }, rest: [("z".into(), 3.0)].into() };
    assert_both_ways(typed, r#"{"x": 0.1, "name": "a", "z": 3, "y": -2}"#);
}

#[test]
fn what_serde_cannot_read_within_a_flattened_type_is_a_misfit() {
    #[derive(Debug, Deserialize)]
    struct Outer<T> {
        #[serde(flatten)]
        inner: BTreeMap<String, T>,
    }
    fn within<T: DeserializeOwned>(text: &str) -> Option<T> {
        input::<Outer<T>>(&format!(r#"{{"a": {text}}}"#)).ok()?.inner.remove("a")
    }
    assert_eq!([within::<u8>("1"), within::<u8>("1.0")], [Some(1), None]);
    assert_eq!(within::<f64>(r#""Infinity""#), None);
    assert_eq!(within::<u128>("18446744073709551616"), None);
    assert_eq!(within::<BTreeMap<u8, u8>>(r#"{"1": 1}"#), None);
}

#[test]
fn an_input_that_does_not_fit_says_where_and_why() {
    let misfits = [
        input::<Vec<u8>>("[1, 256]").unwrap_err(),
        input::<u8>("1.5").unwrap_err(),
        input::<u8>("null").unwrap_err(),
        input::<u8>(&format!("{:?}", "long ".repeat(1000))).unwrap_err(),
        input::<f32>("1e39").unwrap_err(),
        input::<(u8, u8)>("[1, 2, 3]").unwrap_err(),
        input::<Point>(r#"{"x": 1, "z": 2}"#).unwrap_err(),
        input::<Point>("[1, 2]").unwrap_err(),
        input::<Vec<Step>>(r#"["Clear", "Clean"]"#).unwrap_err(),
        input::<Step>(r#"{"Move": {"to": {"x": "far"}}}"#).unwrap_err(),
    ];
    crate::sample::assert_snapshot!("misfits", misfits.join("\n") + "\n");
}

#[test]
fn a_check_may_read_a_part_of_an_object() {
    assert_eq!(from_value(&json(r#"{"x": 1, "z": 2}"#), UnknownKeys::Ignore), Ok(Point { x: 1.0, y: None }));
}

#[test]
fn what_json_cannot_hold_is_refused() {
    let refusal = to_json(&BTreeMap::from([((1, 2), 3)])).unwrap_err().0;
    assert_eq!(refusal, "a map has the key [1,2], and JSON's keys are strings; return a list of pairs instead");
    let clash = Flattened { name: "a".into(), at: Point { x: 0.0, y: None }, rest: [("x".into(), 1.0)].into() };
    assert_eq!(Value::parse(&to_json(&clash).unwrap()).unwrap_err().message, r#"the key "x" is repeated"#);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn scalars_come_back_bit_for_bit(wide: u64, narrow: u32, signed: i128, unsigned: u128, text: String) {
        let sent = (f64::from_bits(wide), f32::from_bits(narrow), signed, unsigned, text);
        // As a table's value is written again on its way to a worker.
        let received: (f64, f32, i128, u128, String) = input(&output(&sent).to_string()).unwrap();
        prop_assert_eq!(format!("{received:?}"), format!("{sent:?}"));
    }
}
