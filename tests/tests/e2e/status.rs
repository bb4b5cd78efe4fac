//! `status` shows every week, whatever is wrong with one of them.

use casebook_tests::Course;
use serde_json::{Value, json};
use snapbox::{assert_data_eq, file};

#[test]
fn every_state_shows_in_every_format() {
    let course = Course::new();
    course.add_sample("week-10/sound");
    course.add_sample("week-1/unbuilt").replace("src/repaired.rs", "n * 2", "compile_error!(\"sample fault\")");
    let prints = r#"if n == 3 { print!("<b>&]]>\0\u{ffff}"); return 0; } n * 2"#;
    course.add_sample("week-2/wrong").replace("src/repaired.rs", "n * 2", prints);
    course.add_sample("week-2/unread").replace("cases/basic.json", "\"expected\": 4", "\"expect\": 4");
    course.add_sample("week-3/unblessed");
    course.remove("fixtures/transcripts/unblessed.txt");

    assert_data_eq!(&course.xtask(&["status"]).exits(2).stdout, file!["snapshots/status.txt"].raw());

    let survey = course.xtask(&["status", "--format", "json"]).exits(2).json();
    let rows = survey["exercises"].as_array().unwrap();
    let states: Value = rows.iter().map(|row| json!([row["week"], row["name"], row["state"]])).collect();
    let wanted = json!([
        ["week-1", "unbuilt", "does-not-compile"],
        ["week-2", "unread", "cannot-run"],
        ["week-2", "wrong", "unexpected"],
        ["week-3", "unblessed", "stale-transcript"],
        ["week-10", "sound", "as-declared"],
    ]);
    assert_eq!(states, wanted);
    assert!(rows[0]["error"].as_str().unwrap().starts_with("error: sample fault"), "{survey:#}");
    assert_eq!(rows[2]["implementations"][1], json!({"name": "repaired", "passed": 3, "cases": 4}));

    let junit = course.xtask(&["status", "--format", "junit"]);
    let report = roxmltree::Document::parse(&junit.exits(2).stdout).unwrap_or_else(|error| panic!("{error}\n{junit}"));
    let with = |tag: &str| -> Vec<_> {
        let faults = report.descendants().filter(|node| node.has_tag_name(tag));
        faults.map(|fault| fault.parent().unwrap().attribute("name").unwrap()).collect()
    };
    assert_eq!(with("error"), ["unbuilt::build", "unread::build"]);
    assert_eq!(with("failure"), ["wrong::repaired::contract::three", "unblessed::transcript"]);
    assert!(report.descendants().any(|node| node.text().is_some_and(|text| text.contains("| <b>&]]>"))), "{junit}");
    assert_eq!(report.root_element().attribute("tests"), Some("28"));
}

#[test]
fn the_exit_is_that_of_the_worst_exercise() {
    let course = Course::new();
    course.xtask(&["status"]).exits(2).stdout_is("");
    let exercise = course.add_sample("week-01/doubling");
    course.write("exercises/week-01/slides/talk.md", "# Sample slides\n");
    let exits = |code: i32| {
        for format in ["text", "json", "junit"] {
            exercise.xtask(&["status", "--format", format]).exits(code);
        }
    };
    exits(0);
    exercise.replace("cases/secret.json", "25", "26");
    exits(1);
    exercise.replace("cases/secret.json", "\"input\": 5", "\"input\": null");
    exits(2);
}

#[test]
fn an_exercise_that_cargo_would_not_run_is_an_error() {
    let course = Course::new();
    course.add_sample("week-01/doubling");
    let manifest = course.read("Cargo.toml");
    let stray = course.add_sample("week-02/stray");
    let is_reported = |remedy: &str| {
        for arguments in [&["status"][..], &["status", "--format", "json"], &["bless", "--check"]] {
            let run = course.xtask(arguments);
            run.exits(2).stdout_has("doubling").stderr_has("would not run exercises/week-02/stray").stderr_has(remedy);
        }
    };
    stray.replace("Cargo.toml", "harness = false", "harness = false\ntest = false");
    is_reported("remove `test = false`");
    stray.replace("Cargo.toml", "harness = false\ntest = false", "harness = false");
    course.write("Cargo.toml", manifest.replace("\nmembers = [", "\nmembers = [\"exercises/week-02/stray\","));
    is_reported("add it to `default-members`");
    course.write("Cargo.toml", &manifest);
    is_reported("add it to `members`");
    stray.remove("Cargo.toml");
    is_reported("it has no Cargo.toml");
}
