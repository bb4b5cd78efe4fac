//! What stops a run, whatever the filter.

use casebook_tests::{Course, Folder};
use serde_json::json;

#[test]
fn a_broken_set_of_tables_runs_nothing_and_fails() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    let binary = course.test_binary("doubling");
    let tables = exercise.files("cases");
    let stops = |cause: &str, damage: &dyn Fn(&Folder) -> &Folder| {
        damage(&exercise);
        for arguments in [&[][..], &["matches-nothing"], &["--exact", "doubling::repaired::basic::two"], &["--list"]] {
            course.run(&binary, arguments).exits(101).stdout_is("").stderr_has(cause);
        }
        for (name, bytes) in &tables {
            exercise.write(format!("cases/{name}"), bytes);
        }
        course.run(&binary, &[]).exits(0);
    };
    let contract = "cases/contract.json";
    stops("there are no tables in exercises/week-01/doubling/cases", &|it| it.remove("cases"));
    stops("cases/secret.json:1", &|it| it.write("cases/secret.json", "{"));
    stops("cases/secret.json", &|it| it.write("cases/secret.json", ""));
    stops("the table has no cases", &|it| it.edit_json(contract, |table| table["cases"] = json!([])));
    stops("no function `duoble`", &|it| it.replace("cases/secret.json", "double", "duoble"));
    stops("no table `basics`", &|it| it.replace(contract, "basic", "basics"));
    stops("no implementation `canidate`", &|it| it.replace(contract, "candidate", "canidate"));
    stops("no check `even`", &|it| it.edit_json(contract, |table| table["check"] = "even".into()));
    stops("`repaired`", &|it| it.replace(contract, "candidate", "repaired"));
    stops("no case of doubling pins `candidate`", &|it| it.remove(contract).remove("cases/secret.json"));
    stops("cannot extend the hidden table", &|it| it.replace(contract, "basic", "secret"));
}

#[test]
fn a_broken_test_file_runs_nothing_and_fails() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    let sound = exercise.read("tests/cases.rs");
    for (old, new, cause) in [
        ("fn double", "fn spare() { 1 }\n fn double", "no table of doubling calls `spare`"),
        ("fn double", "fn double() { 1 }\n fn double", "declares the function `double` twice"),
        ("candidate, repaired", "candidate", "lists no `repaired`"),
        ("fn double", "func double", "harness! cannot read the item that starts with `func`"),
        ("as subject", "", "harness! starts with `use CRATE::{candidate, repaired} as subject;`"),
    ] {
        exercise.write("tests/cases.rs", sound.replace(old, new));
        course.cargo(&["test", "--", "matches-nothing"]).exits(101).stdout_is("").stderr_has(cause);
    }
}

#[test]
fn a_manifest_without_harness_false_does_not_pass_on_nothing() {
    let course = Course::new();
    course.add_sample("week-01/doubling").replace("Cargo.toml", "harness = false\n", "");
    course.cargo(&["test"]).exits(101).stdout_has("harness = false");
    course.xtask(&["demo", "doubling"]).exits(2).stdout_is("").stderr_has("harness = false");
}

#[test]
fn a_course_file_that_cannot_be_read_is_not_taken_for_none() {
    let course = Course::new();
    course.add_sample("week-01/doubling");
    for (text, cause) in [("{", "course.json"), (r#"{"format": 2}"#, "it has format 2")] {
        course.write("fixtures/course.json", text);
        course.cargo(&["test"]).exits(101).stdout_is("").stderr_has(cause);
        course.xtask(&["status"]).exits(2).stdout_is("").stderr_has(cause);
    }
}
