//! `assume`, and `hunt` on an exercise alone.

use casebook_tests::{Course, Exercise};
use serde_json::json;

const HUNT: &[&str] = if cfg!(target_os = "linux") {
    &["hunt", "doubling", "--answer=all=yes"]
} else {
    &["hunt", "doubling", "--answer=all=yes", "--no-sandbox"]
};

fn assume(exercise: &Exercise, item: &str) {
    let harness = exercise.read("tests/cases.rs");
    let (start, _) = harness.split_once("subject::double(n) }").unwrap();
    exercise.write("tests/cases.rs", format!("{start}subject::double(n) }}\n    {item}\n}}\n"));
}

#[test]
fn the_repairs_own_faults_are_found_until_assume_leaves_them_out() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    let hunt = |more: &[&str]| course.xtask(&[HUNT, &["--inputs", "200"], more].concat());
    let run = hunt(&["--write", "hunted"]);
    run.exits(1).stdout_has("the repair itself fails here").stdout_has("multiply with overflow");
    run.stdout_has("no table was written").stdout_has("fitted the types");
    assert!(!exercise.exists("cases/hunted.json"));

    assume(&exercise, "assume double = |n: i32| (-1_000_000..1_000_000).contains(&n);");
    hunt(&[]).exits(0).stdout_has("doubling: no difference on 200 inputs").lacks("correct");
}

#[test]
fn a_wrong_excuse_is_refuted_by_a_case_that_keeps_the_course_green() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    exercise.replace("src/repaired.rs", "n * 2", "n.clamp(-50, 50) * 2");
    let from = "n.clamp(-50, 50) * 2";
    let to = "n.clamp(-50, 51) * 2";
    let excuse = json!({"file": "src/repaired.rs", "function": "double", "from": from, "to": to, "reason": "Sample."});
    exercise.write("audit.json", json!({"format": 1, "excuses": [excuse]}).to_string());
    let hunt = || course.xtask(&[HUNT, &["--inputs", "200", "--write", "hunted"]].concat());
    hunt()
        .exits(1)
        .stdout_has(&format!("the excused variant `{to}`"))
        .stdout_has("wrote exercises/week-01/doubling/cases/hunted.json");
    let table = exercise.read("cases/hunted.json");
    assert!(table.contains("\"hidden\": true") && table.contains("observed from the repair"), "{table}");
    let why = exercise.read_json("cases/hunted.json")["cases"][0]["why"].to_string();
    assert!(why.contains("the contract") || why.contains("It has to work when"), "{table}");
    course.cargo(&["test"]).exits(0).stdout_has("doubling::candidate::hunted::hunted-1");
    hunt().exits(2).stderr_has("overwrites nothing");
    assert_eq!(exercise.read("cases/hunted.json"), table);
}

#[test]
fn what_the_author_has_to_mend_is_named() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    let hunt = || course.xtask(&[HUNT, &["--inputs", "100"]].concat());
    for (item, cause) in [
        ("assume double = |n: i32| n != 3;", "`assume double` says that the contract does not cover this input"),
        ("assume dubble = |_: i32| true;", "has `assume dubble`, but no function of that name"),
        ("assume double = |n: i32| [0, 2, 3, 5].contains(&n);", "`assume double` rejected every one of"),
        ("assume double = |n: i32| 7 / (n - 1) < 9;", "`assume double` has to answer for every input"),
        ("fn triple(n: i32) { n * 3 }", "no table of doubling calls `triple`"),
    ] {
        assume(&exercise, item);
        hunt().exits(2).stderr_has(cause);
    }
    assume(&exercise, "assume double = |n: i32| n != 3;");
    course.cargo(&["test", "--", "contract"]).fails_only(&["doubling::repaired::contract::three"]);
    assume(&exercise, "assume double = |n: i32| (-9..9).contains(&n);");
    exercise.replace("src/repaired.rs", "n * 2", "if n < 0 { std::process::id() as i32 } else { n * 2 }");
    hunt().exits(2).stderr_has("the repair of `double` is not deterministic");
}

#[test]
#[cfg(target_os = "linux")]
fn the_authors_code_meets_made_up_inputs_only_in_the_sandbox() {
    use std::os::unix::fs::PermissionsExt;

    let course = Course::new();
    let desk = casebook_tests::Folder::empty();
    // Root's workers run as other users, and the folder's mode must not be what stops them.
    std::fs::set_permissions(desk.root(), std::fs::Permissions::from_mode(0o777)).unwrap();
    let leaves = |name: &str| format!("if n.abs() > 9 {{ _ = std::fs::write({:?}, \"\") }}", desk.path(name));
    let exercise =
        course.add_sample("week-01/doubling").shared(&format!("pub fn note(n: i32) {{ {} }}", leaves("any")));
    exercise.replace("src/candidate.rs", "n * n", "crate::note(n); n * n");
    exercise.replace("src/repaired.rs", "n * 2", "crate::note(n); n.clamp(-50, 50) * 2");
    assume(&exercise, "assume double = |n: i32| (-999..999).contains(&n) && { doubling::note(n); true };");
    let hunt = |more: &[&str]| course.xtask(&[HUNT, &["--inputs", "200"], more].concat());
    hunt(&[]).exits(1).stdout_has("the variant");
    assert!(!desk.exists("any"));
    hunt(&["--no-sandbox"]).exits(1).stdout_has("without a sandbox");
    assert!(desk.exists("any"));

    // In the sandbox this repair would give 0, and that must not become an expectation.
    desk.write("factor", "2");
    let factor = format!("std::fs::read_to_string({:?}).map_or(0, |it| it.parse().unwrap())", desk.path("factor"));
    exercise.replace("src/repaired.rs", "* 2", &format!("* {factor}"));
    hunt(&[]).exits(2).stderr_has("fails its own cases in the sandbox");
}
