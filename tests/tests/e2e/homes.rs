//! The places in which an exercise can live.

use casebook_tests::{Course, Folder, SAMPLE_TRANSCRIPT, checkout};
use serde_json::json;

#[test]
fn a_crate_stands_alone_with_only_the_dev_dependency() {
    let folder = Folder::empty();
    let harness = json!(checkout().join("harness"));
    let manifest = format!(
        r#"
        [package]
        name = "plain-crate"
        edition = "2021"

        [[test]]
        name = "cases"
        harness = false

        [dev-dependencies]
        casebook = {{ path = {harness} }}

        # Only so that the harness that is built already will do.
        [profile.dev.package."*"]
        debug = false
        "#
    );
    let case = json!({"id": "greeting", "input": {"$file": "greeting.txt"}, "expected": "HELLO\n"});
    folder
        .write("Cargo.toml", manifest)
        .copy_in(&checkout().join("Cargo.lock"), "Cargo.lock")
        .write("src/lib.rs", "pub fn shout(text: &str) -> String { text.to_uppercase() }")
        .write(
            "tests/cases.rs",
            "casebook::harness! { use plain_crate as subject; fn shout(text: String) { subject::shout(&text) } }",
        )
        .write("cases/shout.json", json!({"function": "shout", "cases": [case]}).to_string())
        .write("fixtures/greeting.txt", "hello\r\n");
    let run = folder.cargo(&["test"]);
    assert_eq!(run.exits(0).lacks("warning").passed(), ["plain-crate::repaired::shout::greeting"]);
    folder.xtask(&["demo", "plain-crate"]).exits(0).stdout_has("repaired / shout: 1/1 passed\n");
    folder.inside("src").xtask(&["status"]).exits(0);
    folder.xtask(&["bless"]).exits(2).stderr_has("needs a course");

    folder.replace("src/lib.rs", "upper", "lower");
    folder.cargo(&["test"]).exits(101).stdout_has("at cases/shout.json:1");
}

#[test]
fn a_course_works_in_folders_with_spaces_and_other_alphabets_and_can_move() {
    let course = Course::new();
    let exercise = course.add_sample("第 1 週/doubling");
    course.replace("fixtures/transcripts/doubling.txt", "contract", "весь договор");
    std::fs::rename(exercise.path("cases/contract.json"), exercise.path("cases/весь договор.json")).unwrap();
    let files = course.files("");
    let outside = Folder::empty();
    let home = outside.inside("Мой курс (2) #1");
    for (path, bytes) in files {
        home.write(path, bytes);
    }
    home.cargo(&["test"]).exits(0).stdout_has("doubling::repaired::весь договор::three").stdout_has("9 passed");
    home.xtask(&["demo", "doubling", "--out", "run"])
        .exits(0)
        .stdout_is(&SAMPLE_TRANSCRIPT.replace("contract", "весь договор"));
    assert!(home.read("run/observations.json").contains("exercises/第 1 週/doubling/src/lib.rs"));

    let moved = outside.inside("l'autre cours");
    std::fs::rename(home.root(), moved.root()).unwrap();
    moved.cargo(&["test"]).exits(0).stdout_has("9 passed");
    moved.xtask(&["verify", "run"]).exits(0);
    moved.xtask(&["bless", "--check"]).exits(0);
    moved.xtask(&["status"]).exits(0).stdout_has("第 1 週");
}

#[test]
fn a_verb_outside_any_course_says_so() {
    Folder::empty().xtask(&["status"]).exits(2).stdout_is("").stderr_has("this is no course");
}
