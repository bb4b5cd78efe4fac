//! `verify` names each file and each observation that is not as recorded.

use casebook_tests::{Course, Exercise};
use serde_json::{Value, json};

const RECORD: &str = "run/observations.json";

fn recorded(course: &Course) -> Exercise {
    let exercise = course.add_sample("week-01/doubling");
    course.xtask(&["demo", "doubling", "--out", "run"]).exits(0);
    exercise
}

#[test]
fn changed_files_are_named_and_then_what_they_changed() {
    let course = Course::new();
    let exercise = recorded(&course);
    let verified = "verified: 7 files and 6 observations are as recorded; the result is as-declared\n";
    course.xtask(&["verify", RECORD]).exits(0).stdout_is(verified);
    exercise.xtask(&["verify", "../../../run"]).exits(0).stdout_is(verified);
    let before = course.files("run");

    let differs = "file differs: exercises/week-01/doubling/src/repaired.rs\n";
    exercise.replace("src/repaired.rs", "n * 2", "2 * n");
    course.xtask(&["verify", RECORD]).exits(1).stdout_is(&format!("{differs}not verified: 1 difference\n"));

    exercise.replace("src/repaired.rs", "2 * n", "n * n").write("src/extra.rs", "");
    course
        .xtask(&["verify", RECORD])
        .exits(1)
        .stdout_has(differs)
        .stdout_has("file not in the record: exercises/week-01/doubling/src/extra.rs\n")
        .stdout_has("observation differs: doubling::repaired::contract::three\n")
        .stdout_has("result differs: recorded as-declared, now unexpected\n")
        .lacks("basic::");

    exercise.remove("src/repaired.rs");
    course
        .xtask(&["verify", RECORD])
        .exits(2)
        .stdout_is("file is missing: exercises/week-01/doubling/src/repaired.rs\n")
        .stderr_has("does not compile");
    assert_eq!(course.files("run"), before);
}

#[test]
fn an_edited_record_is_not_verified() {
    let course = Course::new();
    recorded(&course);
    let good = course.read(RECORD);
    let says = |exit: i32, words: &str, edit: &dyn Fn(&mut Value)| {
        course.write(RECORD, &good).edit_json(RECORD, edit);
        let run = course.xtask(&["verify", RECORD]);
        run.exits(exit).require(format!("{}{}", run.stdout, run.stderr).contains(words), words);
    };
    let differs = "observation differs: doubling::candidate::contract::three";
    for (key, value) in [
        ("actual", json!({"returns": 6})),
        ("actual", json!("timeout")),
        ("actual", json!({"returns": 9, "panics": "too"})),
        ("input", json!(4)),
        ("expected", json!(9)),
        ("error", json!("")),
        ("problems", json!(["made up"])),
        ("passed", json!(true)),
        ("as_declared", json!(false)),
    ] {
        says(1, differs, &|record| record["observations"][2][key] = value.clone());
    }
    says(1, "observation not in the record", &|record| _ = record["observations"].as_array_mut().unwrap().pop());
    says(1, "no such test: doubling::candidate::basic::\\u{1b}", &|record| {
        record["observations"][0]["id"] = "\u{1b}".into()
    });
    says(1, "recorded twice", &|record| record["observations"][0] = record["observations"][1].clone());
    says(1, "file not in the record", &|record| record["source_sha256"] = json!({}));
    says(1, "file is missing: ../outside", &|record| record["source_sha256"]["../outside"] = "0".into());
    says(1, "generation differs", &|record| record["generation"] = "live".into());
    says(1, "result differs", &|record| record["result"] = "unexpected".into());
    says(2, "hand trace", &|record| record["evidence"] = "hand-trace".into());
    says(2, "holds no run", &|record| record["evidence"] = "none".into());
    says(2, "holds no run", &|record| record["observations"] = json!([]));
    says(2, "has format 2", &|record| record["format"] = 2.into());
    says(2, "there is no exercise `other`", &|record| record["exercise"] = "other".into());
    says(2, "is not a record", &|record| *record = json!([]));
    course.xtask(&["verify", "nowhere.json"]).exits(2).stderr_has("cannot read nowhere.json");
}

#[test]
fn observations_are_compared_by_their_cases_rules() {
    let course = Course::new();
    let harness = "casebook::harness! {
        use halves as subject;
        fn halves(a: f64, b: f64) { [a / 2.0, b / 2.0] }
        fn largest() { u128::MAX }
    }";
    let case = json!({"id": "it", "input": {"a": 1, "b": 3}, "expected": [0.5, 1.5]});
    let loose = json!({"function": "halves", "unordered": [""], "tolerance": {"absolute": 0.01}, "cases": [case]});
    let exact =
        format!(r#"{{"function": "largest", "cases": [{{"id": "it", "input": {{}}, "expected": {}}}]}}"#, u128::MAX);
    course.add("week-01/halves").harness(harness).table("loose", loose).table("exact", exact);
    course.xtask(&["demo", "halves", "--out", "run"]).exits(0);
    let good = course.read(RECORD);
    let pair = r#"{"returns": [0.5, 1.5]}"#;
    let largest = format!(r#"{{"returns": {}}}"#, u128::MAX);
    for (old, new, exit) in [
        (pair, r#"{"returns":[1.505,0.5]}"#, 0),
        (pair, r#"{"returns":[1.6,0.5]}"#, 1),
        (r#"{"a": 1, "b": 3}"#, r#"{"b":3.0,"a":1}"#, 0),
        (&largest, &format!(r#"{{"returns":{}}}"#, u128::MAX - 1), 1),
    ] {
        course.write(RECORD, &good).replace(RECORD, old, new);
        course.xtask(&["verify", RECORD]).exits(exit);
    }
}

#[test]
fn a_record_reads_the_same_as_windows_saves_it() {
    let course = Course::new();
    recorded(&course);
    let marked = format!("\u{feff}{}", course.read(RECORD).replace('\n', "\r\n"));
    for bytes in [marked.as_bytes().to_vec(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        course.write(RECORD, bytes).xtask(&["verify", RECORD]).exits(0);
    }
}
