//! The words of a failure. `SNAPSHOTS=overwrite` rewrites the snapshots.
#![cfg(unix)]

use casebook_tests::{Course, Exercise, Output};
use serde_json::{Value, json};
use snapbox::{assert_data_eq, file};

const SOURCE: &str = r#"pub fn echo(value: serde_json::Value) -> Result<serde_json::Value, String> {
    match value.as_str() {
        Some("panic") => {
            println!("about to give up");
            eprint!("for good");
            panic!("gave up")
        }
        Some("error") => Err("no such thing ".to_owned()),
        _ => Ok(value),
    }
}
"#;

const HARNESS: &str = r#"casebook::harness! {
    use mirror::{candidate, repaired} as subject;
    fn echo(value: serde_json::Value) { subject::echo(value) }
    check objects = |_: serde_json::Value, _: u8| vec!["one problem".to_owned(), "another".to_owned()];
}"#;

/// One case to a line, from the second, so that the snapshots' line numbers are plain to see.
fn mirror(course: &Course, cases: Value) -> Exercise {
    let lines: Vec<_> = cases.as_array().unwrap().iter().map(Value::to_string).collect();
    let table = format!("{{\"function\": \"echo\", \"cases\": [\n{}\n]}}", lines.join(",\n"));
    let pinned = json!({"id": "pinned", "input": 1, "expected": 2, "fails": {"candidate": {"returns": 1}}});
    let exercise = course
        .add("week-01/mirror")
        .module("candidate", SOURCE)
        .module("repaired", SOURCE)
        .harness(HARNESS)
        .table("flawed", json!({"function": "echo", "cases": [pinned]}))
        .table("shown", table);
    exercise.replace("Cargo.toml", "serde.workspace", "serde_json.workspace");
    exercise
}

fn failures(run: &Output) -> String {
    run.exits(101).failed().iter().map(|name| format!("---- {name} ----\n{}\n\n", run.failure(name))).collect()
}

#[test]
fn a_case_that_is_not_met() {
    let rows = |label: &str| json!({"rows": [{"id": 17, "label": label}, {"id": 18, "label": "passed"}], "failed": 1});
    let long = |middle: u32| (0..24).map(|n| if n == 12 { middle } else { 1000 + n }).collect::<Vec<_>>();
    let cases = json!([
        {"id": "a-field", "input": rows("unknown"), "expected": rows("failed"), "why": "Labels count.", "hint": "Look."},
        {"id": "b-folded", "input": long(0), "expected": long(1012)},
        {"id": "c-text", "input": "one\ntwo \n\tthree\r\nfour", "expected": "one\ntwo\n    three\nfour"},
        {"id": "d-look-alike", "input": "p\u{430}ssed", "expected": "passed"},
        {"id": "e-invisible", "input": "a\u{200b}b\u{a0}", "expected": "ab "},
        {"id": "f-text-for-number", "input": "1", "expected": 1},
        {"id": "g-panic", "input": "panic", "expected": 1},
        {"id": "h-error", "input": "error", "error": {"exactly": "no such thing"}},
        {"id": "i-no-error", "input": 1, "error": "such"},
        {"id": "j-check", "input": 1, "check": "objects"},
        {"id": "k-leeway", "input": [3, 1.5], "expected": [1, 3], "unordered": [""], "tolerance": {"absolute": 0.1}},
        {"id": "l-wrapped-error", "input": "error", "expected": {"Err": "no such thing "}},
        {"id": "m-wrapped-value", "input": 1, "expected": {"Ok": 1}},
    ]);
    let course = Course::new();
    mirror(&course, cases);
    let run = course.cargo(&["test", "--", "repaired::shown"]);
    assert_data_eq!(failures(&run), file!["snapshots/unmet.txt"].raw());
}

#[test]
fn a_flaw_that_is_not_as_declared() {
    let pin = |pin: Value| json!({"candidate": pin});
    let cases = json!([
        {"id": "a-passes", "input": 1, "expected": 1, "fails": pin(json!({"returns": 2})), "hint": "For students."},
        {"id": "b-other-value", "input": 3, "expected": 1, "fails": pin(json!({"returns": 2}))},
        {"id": "c-other-sort", "input": "error", "expected": 1, "fails": pin(json!("timeout"))},
        {"id": "d-undeclared", "input": 3, "expected": 1},
    ]);
    let course = Course::new();
    mirror(&course, cases);
    let run = course.cargo(&["test", "--", "candidate", "transcript"]);
    assert_data_eq!(failures(&run), file!["snapshots/undeclared.txt"].raw());
}

#[test]
fn the_rerun_command_runs_that_case_alone() {
    let ids = ["plain", "plain-and-longer", "it's $HOME & \"more\" *"];
    let course = Course::new();
    mirror(&course, ids.map(|id| json!({"id": id, "input": 1, "expected": 2})).into_iter().collect());
    let run = course.cargo(&["test"]);
    for id in ids {
        let name = format!("mirror::repaired::shown::{id}");
        let (_, command) = run.failure(&name).rsplit_once("rerun:").unwrap();
        let command = command.trim().replacen("cargo", "\"$CARGO\"", 1);
        course.run("sh", &["-c", &command]).fails_only(&[name]).stdout_has("running 1 test\n");
    }
}
