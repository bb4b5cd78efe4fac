//! When two values are equal.

use casebook_engine::value::{Rules, Value, path_text};
use proptest::prelude::*;

use crate::generate::{self, seeded};
use crate::sample::{json, rules};

#[track_caller]
fn assert_compare(rules: &Rules, equal: &[(&str, &str)], different: &[(&str, &str)]) {
    for (pairs, verdict) in [(equal, true), (different, false)] {
        for (expected, actual) in pairs {
            assert_eq!(rules.equal(&json(expected), &json(actual)), verdict, "{expected} against {actual}");
        }
    }
}

#[test]
fn numbers_compare_by_value() {
    let equal = [("1", "1.0"), ("100", "1e2"), ("0", "-0.0"), ("-0", "0"), ("0.10", "1E-1"), ("-3", "-3.000")];
    let different = [("1", "-1"), ("0.3", "0.30000000000000004"), ("1", "1.0000000000000002"), ("0", "5e-324")];
    assert_compare(&Rules::default(), &equal, &different);
}

#[test]
fn integers_are_exact_to_128_bits() {
    let max = u128::MAX.to_string();
    let below = (u128::MAX - 1).to_string();
    let min = i128::MIN.to_string();
    let different = [
        ("18446744073709551616", "18446744073709551617"),
        ("9007199254740993", "9007199254740992.0"),
        ("9007199254740993.0", "9007199254740992"),
        (&max, &below),
        (&max, "3.402823669209385e38"),
        (&min, &(i128::MIN + 1).to_string()),
    ];
    assert_compare(
        &Rules::default(),
        &[(&max, &max), (&min, &min), ("9007199254740993.0", "9007199254740993")],
        &different,
    );
}

#[test]
fn a_large_float_is_the_integer_that_it_reads_as() {
    let exact = 10_u128.pow(30).to_string();
    let through_a_float = (1e30 as u128).to_string();
    let equal = [("1e30", &*exact), (&*exact, "1e30"), ("9.2233720368547758e18", "9.223372036854776e18")];
    assert_compare(&Rules::default(), &equal, &[("1e30", &through_a_float)]);
}

#[test]
fn values_compare_whole_and_never_across_types() {
    let different = [
        ("null", "false"),
        ("null", r#""NaN""#),
        ("0", "false"),
        ("1", r#""1""#),
        ("[]", "{}"),
        ("[1, 2]", "[2, 1]"),
        ("[1]", "[1, null]"),
        ("{}", r#"{"a": null}"#),
        (r#"{"a": null}"#, "{}"),
        (r#"{"a": 1}"#, r#"{"b": 1}"#),
        (r#""\u00e9""#, r#""e\u0301""#),
        (r#""a\n""#, r#""a\r\n""#),
    ];
    let equal =
        [(r#"{"a": 1, "b": {"c": 2, "d": 3}}"#, r#"{"b": {"d": 3, "c": 2}, "a": 1}"#), (r#""\u00e9""#, r#""é""#)];
    assert_compare(&Rules::default(), &equal, &different);
}

#[test]
fn a_number_within_either_bound_passes() {
    let equal =
        [("0", "0.5"), ("0", "-0.5"), ("1000", "1010"), ("-1000", "-990"), (r#"{"a": [1]}"#, r#"{"a": [1.25]}"#)];
    let different = [("0", "0.51"), ("1000", "1010.25"), ("1", r#""NaN""#), ("1e308", r#""Infinity""#), ("0", "null")];
    assert_compare(&rules(0.5, 0.01, &[]), &equal, &different);
}

#[test]
fn a_relative_bound_is_a_share_of_the_expected_number() {
    assert_compare(&rules(0.0, 0.5, &[]), &[("4", "2")], &[("2", "4"), ("0", "1e-300")]);
}

#[test]
fn a_tolerance_does_not_round_wide_integers() {
    let [a, b, c] = [0, 1, 2].map(|step| (u128::MAX - step).to_string());
    assert_compare(&rules(1.0, 0.0, &[]), &[(&a, &b)], &[(&a, &c)]);
}

#[test]
fn unordered_arrays_are_multisets() {
    let equal = [("[1, 1, 2]", "[2, 1.0, 1]"), ("[]", "[]"), (r#"[{"a": 1, "b": 2}, 3]"#, r#"[3, {"b": 2, "a": 1}]"#)];
    let different = [("[1, 1, 2]", "[1, 2, 2]"), ("[1]", "[1, 1]"), ("[1, 1]", "[1]"), ("[[1, 2]]", "[[2, 1]]")];
    assert_compare(&rules(0.0, 0.0, &[""]), &equal, &different);
}

#[test]
fn a_pointer_frees_only_the_arrays_that_it_names() {
    let expected = "[[1, 2], [3, 4]]";
    let inner = "[[2, 1], [4, 3]]";
    let outer = "[[4, 3], [1, 2]]";
    assert_compare(&rules(0.0, 0.0, &["/*"]), &[(expected, inner)], &[(expected, outer)]);
    assert_compare(&rules(0.0, 0.0, &["", "/*"]), &[(expected, outer)], &[(expected, "[[1, 3], [2, 4]]")]);
    assert_compare(&rules(0.0, 0.0, &["/1"]), &[(expected, "[[1, 2], [4, 3]]")], &[(expected, inner)]);
    let keyed = r#"{"a/~": [1, 2], "b": [1, 2]}"#;
    let first = r#"{"a/~": [2, 1], "b": [1, 2]}"#;
    let second = r#"{"a/~": [1, 2], "b": [2, 1]}"#;
    assert_compare(&rules(0.0, 0.0, &["/a~1~0"]), &[(keyed, first)], &[(keyed, second)]);
}

#[test]
fn the_first_difference_is_a_pointer() {
    let path =
        |expected, actual| path_text(&Rules::default().first_difference(&json(expected), &json(actual)).unwrap());
    assert_eq!(path(r#"{"a/b": [0, {"c": 1}], "z": 1}"#, r#"{"z": 2, "a/b": [0, {"c": 2}]}"#), "/a~1b/1/c");
    assert_eq!(path("[1, 2]", "[1, 2, 3]"), "/2");
    assert_eq!(path(r#"{"a": 1}"#, r#"{"extra": 1, "a": 1}"#), "/extra");
}

/// A spelling that two values share just when they are equal, made without the code under test.
fn spelling(value: &Value) -> String {
    use casebook_engine::value::Number::Float;
    match value {
        Value::Number(Float(float)) => (float + 0.0).to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(spelling).collect::<Vec<_>>().join(",")),
        Value::Object(members) => {
            let mut members: Vec<_> =
                members.iter().map(|(key, member)| format!("{key:?}:{}", spelling(member))).collect();
            members.sort();
            format!("{{{}}}", members.join(","))
        }
        other => other.to_string(),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn equality_agrees_with_a_plain_model((a, b) in generate::near_pair()) {
        prop_assert_eq!(a == b, spelling(&a) == spelling(&b));
        prop_assert_eq!(b == a, a == b);
    }

    #[test]
    fn a_value_survives_being_written_and_read(value in generate::value()) {
        prop_assert_eq!(spelling(&json(&value.to_string())), spelling(&value));
    }

    #[test]
    fn a_shuffled_array_is_equal_and_has_the_same_canonical_form(
        (items, shuffled) in prop::collection::vec(generate::value(), 0..8)
            .prop_flat_map(|items| (Just(items.clone()), Just(items).prop_shuffle())),
        relative in prop_oneof![Just(0.0), Just(1e-9), Just(3.0)],
    ) {
let rules = rules(0.0, relative, &[""]);
let a = Value::Array(items);
let b = Value::Array(shuffled);
        prop_assert!(rules.equal(&a, &b));
        prop_assert_eq!(spelling(&rules.canonical(&a)), spelling(&rules.canonical(&b)));
    }
}
