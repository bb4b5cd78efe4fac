//! How a difference is shown.

use casebook_engine::outcome::Outcome;
use casebook_engine::report::{diff, failure, plain};
use casebook_engine::value::{Rules, Value};
use proptest::prelude::*;

use crate::generate::{self, seeded};
use crate::sample::{assert_snapshot, json, read_cases, rules};

fn shown(expected: &Value, actual: &Value, rules: &Rules) -> String {
    plain(&diff::values(["expected", "actual"], expected, actual, rules))
}

/// The removed and the added lines, below the legend.
fn sides(diff: &str) -> [Vec<&str>; 2] {
    ["- ", "+ "].map(|sign| diff.lines().skip(1).filter_map(|line| line.strip_prefix(sign)).collect())
}

#[test]
fn differences_are_easy_to_see() {
    let exact = Rules::default();
    let numbers = |odd_one| format!("{:?}", (0..100).map(|n| if n == 50 { odd_one } else { n }).collect::<Vec<_>>());
    let long = |middle| format!(r#""{0}{middle}{0}""#, "x".repeat(400));
    let diffs = [
        (r#""ok""#, r#""ok ""#, &exact),
        (r#""a b""#, r#""a\u00a0b""#, &exact),
        (r#""pass""#, r#""p\u0430ss""#, &exact),
        (r#""one\ntwo\n""#, r#""one \r\n\ttwo""#, &exact),
        (r#"{"a": 1, "b": "1"}"#, r#"{"b": 1, "a": 1.0}"#, &exact),
        (&numbers(50), &numbers(-1), &exact),
        (&long("a"), &long("b"), &exact),
        ("[1, 2, 2, 3]", "[3, 2, 1, 1]", &rules(0.0, 0.0, &[""])),
        ("[1.0, 2.0]", "[1.01, 2.5]", &rules(0.1, 0.0, &[])),
    ];
    let diffs = diffs.map(|(expected, actual, rules)| shown(&json(expected), &json(actual), rules) + "\n");
    assert_snapshot!("diffs", diffs.join("\n"));
}

#[test]
fn a_diff_of_large_values_is_short_and_says_what_it_left_out() {
    let numbers = |change: fn(i32) -> i32| json(&format!("{:?}", (1..=3000).map(change).collect::<Vec<_>>()));
    for actual in [numbers(|n| -n), numbers(|n| if n % 20 == 0 { 0 } else { n })] {
        let diff = shown(&numbers(|n| n), &actual, &Rules::default());
        assert!(diff.lines().count() < 300 && diff.contains(" more "), "{diff}");
    }
}

#[test]
fn long_messages_that_differ_late_do_not_look_alike() {
    let message = |end| "x".repeat(1000) + end;
    let panic = Outcome::Panics { message: message("ACTUAL"), location: None };
    for (key, outcome) in [("error", Outcome::Error(message("ACTUAL"))), ("panics", panic)] {
        let case = format!(r#"{{"id": "a", "input": 0, "{key}": {{"exactly": "{}"}}}}"#, message("WANTED"));
        let account = failure::against_case(&read_cases("", &case)[0], &outcome);
        assert!(account.contains("WANTED") && account.contains("ACTUAL"), "{account}");
    }
}

#[test]
fn a_line_added_deep_in_a_value_is_not_hidden_by_its_indent() {
    let nested = |inner| json(&format!("{}{inner}{}", "[".repeat(90), "]".repeat(90)));
    let diff = shown(&nested("[1]"), &nested(r#"[1], "ADDED""#), &Rules::default());
    assert!(diff.contains("ADDED"), "{diff}");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn two_different_values_never_look_alike((expected, actual) in generate::near_pair()) {
        let diff = shown(&expected, &actual, &Rules::default());
        let [removed, added] = sides(&diff).map(|side| side.into_iter().map(str::trim_end).collect::<Vec<_>>());
        prop_assert_eq!(removed == added, expected == actual, "{}", diff);
        let hides = |c: char| c != '\n' && (c.is_control() || "\u{a0}\u{301}\u{200b}\u{202e}\u{3164}".contains(c));
        prop_assert!(!diff.lines().filter(|line| !line.starts_with("first")).any(|line| line.contains(hides)), "{}", diff);
    }

    #[test]
    fn two_different_texts_never_look_alike(padding in 0..300_usize, a in generate::text(), b in generate::text()) {
let old = "x".repeat(padding) + &a;
let new = "x".repeat(padding) + &b;
        let diff = plain(&diff::texts(["old", "new"], &old, &new));
        let [removed, added] = sides(&diff);
        prop_assert_eq!(removed == added, old == new, "{}", diff);
    }

    #[test]
    fn no_value_can_steer_a_terminal((expected, actual) in generate::near_pair()) {
        let coloured = diff::values(["expected", "actual"], &expected, &actual, &Rules::default());
        let uncoloured = ["\u{1b}[31m", "\u{1b}[32m", "\u{1b}[2m"].map(|start| coloured.matches(start).count());
        // Each colour is started once and ended once, and nothing else holds an escape.
        prop_assert_eq!(coloured.matches('\u{1b}').count(), 2 * uncoloured.iter().sum::<usize>());
    }
}

#[test]
fn a_variant_with_a_little_data_takes_one_line() {
    let steps = json(r#"[{"borrow": ["sample", "ladder"]}, {"wait": {"days": 2}}]"#);
    assert_eq!(diff::show(&steps), "[\n  {\"borrow\": [\"sample\", \"ladder\"]}\n  {\"wait\": {\"days\": 2}}\n]");
}
