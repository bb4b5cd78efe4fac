//! A program's `tolerance` is for the numbers that it prints.

use casebook_engine::judge::{Checked, Conformance, judge};
use casebook_engine::outcome::Outcome;
use casebook_engine::table::{Case, HandedIn};
use serde_json::{Value, json};

use crate::sample::{self, Sample};

fn sample(mut table: Value) -> Sample {
    table["program"] = "mean".into();
    let mut sample = Sample::new().pinned().table("a", table.to_string());
    sample.declarations.functions.push("mean".to_owned());
    sample.declarations.programs.push("mean".to_owned());
    sample
}

fn case(tolerance: Value, expected: Value) -> Case {
    let cases = json!([{"id": "a", "input": {}, "expected": expected}]);
    sample(json!({"tolerance": tolerance, "cases": cases})).tables().remove(0).cases.remove(0)
}

fn conformance(case: &Case, implementation: &str, output: Value) -> Conformance {
    let outcome = Outcome::Returns(sample::json(&output.to_string()));
    judge(case, implementation, &outcome, &Checked::Problems(Vec::new())).conformance
}

fn accepts(absolute: f64, expected: &str, printed: &str) -> bool {
    let case = case(json!({"absolute": absolute}), json!({"stdout": expected}));
    conformance(&case, "repaired", json!({"stdout": printed, "exit": 0})) == Conformance::Passes
}

#[test]
fn the_exit_code_has_to_be_exact() {
    for tolerance in [json!({"absolute": 5}), json!({"relative": 1})] {
        let case = case(tolerance, json!({"exit": 2}));
        assert_eq!(conformance(&case, "repaired", json!({"stdout": "", "exit": 1})), Conformance::Fails);
        assert_eq!(conformance(&case, "repaired", json!({"stdout": "", "exit": 2})), Conformance::Passes);
    }
}

#[test]
fn stdout_stderr_and_files_may_each_be_off_by_it() {
    let output = |n: [&str; 3]| json!({"stdout": n[0], "exit": 0, "stderr": n[1], "files": {"a.txt": n[2]}});
    let case = case(json!({"relative": 0.01}), output(["100", "200", "300"]));
    assert_eq!(conformance(&case, "repaired", output(["100.5", "199", "302"])), Conformance::Passes);
    for wrong in [["102", "200", "300"], ["100", "203", "300"], ["100", "200", "304"]] {
        assert_eq!(conformance(&case, "repaired", output(wrong)), Conformance::Fails, "{wrong:?}");
    }
}

#[test]
fn a_number_is_read_however_it_is_printed() {
    for (expected, printed) in [
        ("mean: 0.333\nsd: 2\n", "mean: 0.33333\nsd: 2.001\n"),
        ("0.00", "-0.001"),
        ("1500", "1.5e3"),
        ("0.001", "1E-3"),
        ("It is 3.5.", "It is 3.501."),
        ("(1.0,2.0) 3kg 4€", "(1,2) 3.001kg 4.001€"),
        ("合計3.5", "合計3.501"),
        ("1-2", "1.001-2.001"),
    ] {
        assert!(accepts(0.01, expected, printed), "{expected:?} and {printed:?}");
    }
}

#[test]
fn all_else_has_to_be_exact() {
    for (expected, printed) in [
        ("mean: 1", "Mean: 1"),
        ("1 2", "1  2"),
        ("1 2", "1"),
        ("1\n", "1\n1\n"),
        ("1\n", "1"),
        ("5", "-5"),
        ("1", "NaN"),
        ("1", "1e999"),
        ("file1.txt", "file2.txt"),
        ("x1.5", "x1.6"),
        ("1.2.3", "1.2.4"),
        ("1.2.3", "1.3.3"),
        (".5", ".05"),
        ("12:05", "12:5"),
        ("a-0", "a0"),
    ] {
        assert!(!accepts(1.0, expected, printed), "{expected:?} and {printed:?}");
    }
    assert!(!accepts(0.0, "1", "1.0"));
}

#[test]
fn a_pin_is_compared_in_the_same_way() {
    let table = |pinned: Value| {
        let fails = json!({"candidate": {"returns": pinned}});
        let cases = json!([{"id": "a", "input": {}, "expected": {"stdout": "1"}, "fails": fails}]);
        sample(json!({"tolerance": {"absolute": 1}, "cases": cases}))
    };
    assert_eq!(table(json!({"stdout": "1.5"})).problems(), ["the pin for `candidate` is just what the case expects"]);
    let case = table(json!({"stdout": "1", "exit": 1})).tables().remove(0).cases.remove(0);
    assert_eq!(conformance(&case, "candidate", json!({"stdout": "1.5", "exit": 1})), Conformance::FailsAsDeclared);
    assert_eq!(conformance(&case, "candidate", json!({"stdout": "1", "exit": 2})), Conformance::FailsOtherwise);
}

#[test]
fn a_students_case_is_compared_in_the_same_way() {
    let cases = json!([{"id": "a", "input": {}, "expected": {"stdout": "1"}}]);
    let sample = sample(json!({"by": "student", "tolerance": {"absolute": 1}, "cases": cases}));
    let handed = HandedIn::read(&sample.home, &sample.load().0, json!({"cases": cases}).to_string().as_bytes());
    let case = &handed.ok().unwrap().table.cases[0];
    assert_eq!(conformance(case, "repaired", json!({"stdout": "1.5", "exit": 0})), Conformance::Passes);
    assert_eq!(conformance(case, "repaired", json!({"stdout": "1", "exit": 1})), Conformance::Fails);
}
