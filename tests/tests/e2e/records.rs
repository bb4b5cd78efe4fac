//! What a record holds, and that equal runs give equal bytes.

use casebook_engine::hash::sha256;
use casebook_tests::Course;
use serde_json::{Map, json};

#[test]
fn a_record_holds_the_public_run_and_nothing_hidden() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    course.write("fixtures/three.json", "3\n").write("fixtures/five.json", "5\n");
    exercise.edit_json("cases/contract.json", |table| table["cases"][0]["input"] = json!({"$file": "three.json"}));
    exercise.edit_json("cases/secret.json", |table| table["cases"][0]["input"] = json!({"$file": "five.json"}));
    exercise.write("src/repaired.rs~", "an editor's backup").write("NOTES.md", "not a source");
    course.xtask(&["demo", "doubling"]).exits(0).lacks("secret");

    let sources = ["Cargo.toml", "src/lib.rs", "src/candidate.rs", "src/repaired.rs", "tests/cases.rs"];
    let own = sources.into_iter().chain(["cases/basic.json", "cases/contract.json"]);
    let paths = own.map(|path| format!("exercises/week-01/doubling/{path}")).chain(["fixtures/three.json".into()]);
    let hashes: Map<_, _> = paths.map(|path| (path.clone(), sha256(course.read(path).as_bytes()).into())).collect();
    let seen = |implementation: &str, table: &str, id: &str, input: i32, returns: i32| {
        json!({
            "implementation": implementation, "table": table, "id": id, "input": input, "expected": input * 2,
            "actual": {"returns": returns}, "passed": returns == input * 2, "as_declared": true,
        })
    };
    let wanted = json!({
        "format": 1,
        "exercise": "doubling",
        "evidence": "executed",
        "generation": "scripted-course-candidates",
        "result": "as-declared",
        "source_sha256": hashes,
        "observations": [
            seen("candidate", "basic", "zero", 0, 0),
            seen("candidate", "basic", "two", 2, 4),
            seen("candidate", "contract", "three", 3, 9),
            seen("repaired", "basic", "zero", 0, 0),
            seen("repaired", "basic", "two", 2, 4),
            seen("repaired", "contract", "three", 3, 6),
        ],
    });
    assert_eq!(course.read_json(course.record_path("doubling")), wanted);
    // As `sha256sum` gives it for "3\n".
    assert_eq!(hashes["fixtures/three.json"], "1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2");
}

#[test]
fn equal_runs_give_equal_bytes_wherever_the_course_is() {
    let source = r#"
        use std::collections::{HashMap, HashSet};

        pub fn group(count: u32) -> HashMap<u32, HashSet<u32>> {
            assert!(count > 0, "nothing to group");
            (0..8).map(|key| (key, (0..count).collect())).collect()
        }"#;
    let harness = "casebook::harness! {
        use grouping::{repaired} as subject;
        fn group(count: u32) { subject::group(count) }
        check lists = |_: u32, groups: std::collections::BTreeMap<u32, Vec<u32>>| vec![format!(\"{groups:?}\")];
    }";
    let cases = json!([
        {"id": "shuffled", "input": 20, "check": "lists", "unordered": ["/*"]},
        {"id": "panics", "input": 0, "panics": "nothing"},
    ]);
    let [first, second] = [Course::new(), Course::new()].map(|course| {
        let exercise = course.add("week-01/grouping").module("repaired", source).harness(harness);
        exercise.table("groups", json!({"function": "group", "cases": cases}));
        course.xtask(&["demo", "grouping"]).exits(1);
        course.read(course.record_path("grouping"))
    });
    assert_eq!(first, second);
    assert!(first.contains("\"problems\"") && first.contains("nothing to group"), "{first}");
}
