//! When a test passes: every sort of outcome against every sort of expectation, pin and check.

use casebook_tests::{Course, Exercise};
use serde_json::{Value, json};

/// The input says what each implementation is to do, so one build serves every rule.
const SHARED: &str = r#"
#[derive(serde::Deserialize)]
pub struct Script {
    pub candidate: Deed,
    pub repaired: Deed,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Deed {
    Return(Option<f64>),
    Error(String),
    Panic(String),
}

pub fn perform(deed: Deed) -> Result<Option<f64>, String> {
    match deed {
        Deed::Return(value) => Ok(value),
        Deed::Error(message) => Err(message),
        Deed::Panic(message) => panic!("{message}"),
    }
}
"#;

const HARNESS: &str = r#"
casebook::harness! {
    use rules::{candidate, repaired} as subject;

    fn play(script: rules::Script) { subject::play(script) }

    check positive = |_: rules::Script, n: f64| if n > 0.0 { vec![] } else { vec![format!("{n} is not positive")] };
    check small = |_: rules::Script, n: f64| if n < 10.0 { vec![] } else { vec![format!("{n} is not small")] };
    check panics = |_: rules::Script, _: f64| panic!("a slip in the check");
    check hangs = |_: rules::Script, _: f64| loop { std::thread::park() };
    check reads_text = |_: String, _: f64| vec![];
}
"#;

fn scripted(course: &Course) -> Exercise {
    let module =
        |name| format!("pub fn play(s: crate::Script) -> Result<Option<f64>, String> {{ crate::perform(s.{name}) }}");
    let pinned = case("pinned", json!({"return": 2}), json!({"expected": 1, "fails": {"candidate": {"returns": 2}}}));
    course
        .add("week-01/rules")
        .shared(SHARED)
        .module("candidate", &module("candidate"))
        .module("repaired", &module("repaired"))
        .harness(HARNESS)
        .table("flawed", json!({"function": "play", "cases": [pinned]}))
}

fn case(id: &str, deed: Value, mut keys: Value) -> Value {
    keys["id"] = id.into();
    if keys.get("input").is_none() {
        keys["input"] = json!({"candidate": deed, "repaired": deed});
    }
    keys
}

/// Each row is `[ID, DEED, KEYS, FAILURE]`, where the last is part of the message, or `null` for a pass.
#[track_caller]
fn assert_verdicts(implementations: &[&str], mut table: Value, rows: Value) {
    let course = Course::new();
    let rows = rows.as_array().unwrap();
    table["function"] = "play".into();
    table["cases"] = rows.iter().map(|row| case(row[0].as_str().unwrap(), row[1].clone(), row[2].clone())).collect();
    scripted(&course).table("rows", table);
    for implementation in implementations {
        let prefix = format!("rules::{implementation}::rows::");
        let run = course.cargo(&["test", "--", &prefix]);
        for row in rows {
            let name = prefix.clone() + row[0].as_str().unwrap();
            match row[3].as_str() {
                Some(part) => run.exits(101).failure_has(&name, part),
                None => run.require(run.passed().contains(&&*name), format_args!("{name} to pass")),
            };
        }
    }
}

#[test]
fn without_a_pin_the_outcome_must_meet_the_case() {
    let unmet = "does not meet this case";
    let rows = json!([
        ["equal", {"return": 1}, {"expected": 1}, null],
        ["unequal", {"return": 2}, {"expected": 1}, unmet],
        ["null", {"return": null}, {"expected": null}, null],
        ["null-is-a-value", {"return": 0}, {"expected": null}, unmet],
        ["within-tolerance", {"return": 1.05}, {"expected": 1, "tolerance": {"absolute": 0.1}}, null],
        ["beyond-tolerance", {"return": 1.5}, {"expected": 1, "tolerance": {"absolute": 0.1}}, unmet],
        ["error-part", {"error": "too big"}, {"error": "big"}, null],
        ["error-any", {"error": "too big"}, {"error": ""}, null],
        ["error-exact", {"error": "too big"}, {"error": {"exactly": "too big"}}, null],
        ["error-inexact", {"error": "too big"}, {"error": {"exactly": "big"}}, unmet],
        ["error-other", {"error": "too big"}, {"error": "small"}, unmet],
        ["error-for-value", {"error": "1"}, {"expected": "1"}, unmet],
        ["value-for-error", {"return": 1}, {"error": ""}, unmet],
        ["panic-part", {"panic": "too big"}, {"panics": "big"}, null],
        ["panic-other", {"panic": "too big"}, {"panics": "small"}, unmet],
        ["panic-for-error", {"panic": "too big"}, {"error": ""}, unmet],
        ["error-for-panic", {"error": "too big"}, {"panics": ""}, unmet],
        ["checked", {"return": 1}, {"check": "positive"}, null],
        ["check-objects", {"return": -1}, {"check": "positive"}, "-1 is not positive"],
        ["check-on-top", {"return": -1}, {"expected": -1, "check": "positive"}, "-1 is not positive"],
        ["expected-on-top", {"return": 2}, {"expected": 1, "check": "positive"}, unmet],
        ["check-needs-a-return", {"error": "no"}, {"check": "positive"}, unmet],
        ["unfit-for-the-check", {"return": null}, {"check": "positive"}, "not of the type that the check reads"],
    ]);
    assert_verdicts(&["candidate", "repaired"], json!({}), rows);
}

#[test]
fn with_a_pin_the_outcome_must_be_that_failure() {
    let pin = |pin: Value| json!({"expected": 1, "fails": {"candidate": pin}});
    let passes = "is declared to fail this case, but passes it";
    let otherwise = "not in the way declared";
    let checked = json!({"check": "positive", "fails": {"candidate": {"returns": -1}}});
    let rows = json!([
        ["returns", {"return": 2}, pin(json!({"returns": 2})), null],
        ["error", {"error": "too big"}, pin(json!({"error": "big"})), null],
        ["panics", {"panic": "too big"}, pin(json!({"panics": "big"})), null],
        ["fails-a-check", {"return": -1}, checked, null],
        ["mended", {"return": 1}, pin(json!({"returns": 2})), passes],
        ["pin-meets-the-check", {"return": 3}, {"check": "positive", "fails": {"candidate": {"returns": 3}}}, passes],
        ["pin-meets-the-case", {"error": "ab"}, {"error": "a", "fails": {"candidate": {"error": "b"}}}, passes],
        ["other-value", {"return": 3}, pin(json!({"returns": 2})), otherwise],
        ["other-message", {"error": "too small"}, pin(json!({"error": "big"})), otherwise],
        ["panic-for-value", {"panic": "2"}, pin(json!({"returns": 2})), otherwise],
        ["panic-for-error", {"panic": "big"}, pin(json!({"error": ""})), otherwise],
        ["panic-for-crash", {"panic": "big"}, pin(json!("crash")), otherwise],
        ["value-for-timeout", {"return": 2}, pin(json!("timeout")), otherwise],
    ]);
    assert_verdicts(&["candidate"], json!({}), rows);
}

#[test]
fn a_tables_check_applies_to_each_case_that_returns() {
    let rows = json!([
        ["both-pass", {"return": 1}, {"check": "small"}, null],
        ["the-tables-objects", {"return": -1}, {"check": "small"}, "-1 is not positive"],
        ["the-cases-objects", {"return": 11}, {"check": "small"}, "11 is not small"],
        ["an-error-is-not-checked", {"error": "no"}, {"error": "no"}, null],
    ]);
    assert_verdicts(&["repaired"], json!({"check": "positive"}), rows);
}

#[test]
fn an_authors_fault_satisfies_nothing() {
    let misfit = "does not fit";
    let no_answer = "that is its author's fault";
    let pinned = |check: &str| json!({"check": check, "timeout_ms": 2000, "fails": {"candidate": {"returns": 2}}});
    let rows = json!([
        ["no-error", null, {"input": 7, "error": ""}, misfit],
        ["no-panic", null, {"input": 7, "panics": ""}, misfit],
        ["no-pinned-error", null, {"input": 7, "expected": 1, "fails": {"candidate": {"error": ""}}}, misfit],
        ["no-pinned-crash", null, {"input": 7, "expected": 1, "fails": {"candidate": "crash"}}, misfit],
        ["mistyped-operation", {"retrun": 1}, {"panics": ""}, misfit],
        ["check-panics", {"return": 2}, pinned("panics"), no_answer],
        ["check-hangs", {"return": 2}, pinned("hangs"), no_answer],
        ["check-misreads-the-input", {"return": 2}, pinned("reads_text"), misfit],
        ["checks-go-on", {"return": 2}, {"check": "positive"}, null],
    ]);
    assert_verdicts(&["candidate"], json!({}), rows);
}
