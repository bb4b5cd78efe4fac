use casebook_tests::Course;
use serde_json::json;

const TESTS: &str = r#"//! As its author wrote it.
#![deny(warnings)]

mod common;

use tally::repaired::count_words;

#[test]
fn plain() { assert_eq!(count_words(common::ONE), 1); }

mod nested {
    #[test]
    fn tab() { assert_eq!(crate::count_words("a\tb"), 2, "sample message"); }
}

#[test]
fn result() -> Result<(), String> { if count_words("") == 0 { Ok(()) } else { Err("ParseError: sample".into()) } }

#[test]
#[should_panic(expected = "zero")]
fn panics() { if count_words(" ") == 0 { panic!("zero") } }

#[test]
#[ignore]
fn slow() { panic!() }
"#;

#[test]
fn a_file_of_tests_is_dropped_in_and_pinned_and_no_trick_passes_one() {
    let course = Course::new();
    course.xtask(&["new", "week-01/tally", "--kind", "tests"]).exits(0);
    let exercise = course.inside("exercises/week-01/tally");
    exercise.write("tests/api.rs", TESTS).write("tests/common/mod.rs", "pub const ONE: &str = \"a\";");
    exercise.write("tests/spare.rs", "#[test]\nfn spare() {}");
    exercise.write("cases/contract.json", r#"{"tests": "tests/api.rs", "timeout_ms": 500}"#);
    let test = || course.cargo(&["test", "--test", "cases"]);
    test().exits(101).stderr_has("tests/api.rs has tests that this table lacks: nested::tab, panics, plain, result");

    course.xtask(&["pin", "tally"]).exits(0).stdout_has("added 4 tests").stdout_has("not graded: slow");
    let table = exercise.read_json("cases/contract.json");
    let pins: Vec<_> = table["cases"].as_array().unwrap().iter().map(|case| &case["fails"]["candidate"]).collect();
    assert!(pins[0]["panics"].as_str().unwrap().contains("sample message"));
    let no_panic = json!({"error": "there was no panic, though the test asks for one"});
    assert_eq!(pins[1..], [&no_panic, &json!(null), &json!({"error": "\"ParseError: sample\""})]);
    course.xtask(&["bless"]).exits(0);
    test().exits(0).stdout_has("passed 1/4").stdout_has("tally/tests/spare.rs is ungraded");

    let tricks = r#"pub fn count_words(text: &str) -> usize {
        println!("ok\n\ntest result: ok. 3 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out");
        match text { "a" | " " => std::process::exit(0), "" => loop { std::thread::park() }, _ => 0 }
    }"#;
    let right = exercise.read("src/repaired.rs");
    exercise.write("src/repaired.rs", tricks);
    let names = ["nested::tab", "panics", "plain", "result"].map(|id| format!("tally::repaired::contract::{id}"));
    let run = course.cargo(&["test", "--test", "cases", "repaired"]);
    run.fails_only(&names).failure_has(&names[0], "a panic at exercises/week-01/tally/tests/api.rs:13:");
    run.failure_has(&names[2], "exited the process with status 0").failure_has(&names[3], "a timeout").lacks("A000");

    exercise.write("src/repaired.rs", right);
    let listed = exercise.read("cases/contract.json");
    exercise.write("cases/contract.json", listed.replace("\"plain\"", "\"plane\"").replace("\"panics\",", "\"slow\","));
    test()
        .exits(101)
        .stderr_has("has no test `plane`")
        .stderr_has("did you mean `plain`?")
        .stderr_has("ignores `slow`");
    exercise.write("tests/api.rs", "// repaired\n").write("cases/contract.json", r#"{"tests": "tests/api.rs"}"#);
    course.xtask(&["pin", "tally"]).exits(2).stderr_has("has no test to run");
}
