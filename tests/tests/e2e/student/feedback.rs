//! What `cargo test` and `status` say in a handout.

use casebook_tests::Folder;
use serde_json::json;

use super::editions::{DOUBLING, EDITIONS, OTHER_WORK, WORK, double, student};

const TEST: &[&str] = &["test", "-p", "doubling"];

#[test]
fn the_diagnosis_names_what_is_wrong() {
    let student = student();
    let with = |body: &str| student.write(WORK, double(body)).cargo(TEST);
    with("n * n")
        .fails_only(&["doubling::repaired::contract::three", "doubling::repaired::extra::four"])
        .stdout_has("doubling: 2/4 public cases pass\n  This is still the original bug")
        .stdout_has(&format!("You have not changed {WORK} yet"))
        .lacks("::candidate::");
    with("print!(\"sample print\"); (n * 2).min(6)")
        .failure_has("doubling::repaired::extra::four", "Sample hint.")
        .failure_has("doubling::repaired::extra::four", "sample print")
        .stdout_has("the same outcomes as a known near miss.\n  Sample sentence.\n");
    with("n + 3")
        .stdout_has("Now broken, though the candidate passed them: zero, two.\n")
        .stdout_has("Still failing, as in the candidate: four.\n");

    let own = "#[test]\nfn mine() {\n    assert_eq!(double(7), 14);\n}\n";
    student
        .write(WORK, double("n * units::PAIR") + own)
        .cargo(TEST)
        .exits(0)
        .stdout_has("test repaired::mine ... ok")
        .stdout_has("doubling: all public cases pass (4/4)\n  The grade also counts 1 hidden case,");
}

#[test]
fn an_edit_to_the_candidate_is_recognised_and_line_ends_are_no_edit() {
    let student = student();
    let candidate = format!("{DOUBLING}/src/candidate.rs");
    for path in [&candidate, WORK] {
        student.replace(path, "\n", "\r\n");
    }
    let binary = student.test_binary("doubling");
    student.run(&binary, &[]).stdout_has("You have not changed").lacks("you edited");
    student.write(&candidate, double("n * 2"));
    let note = format!("you edited {candidate}, which only records the original bug. Edit {WORK} instead.");
    student.cargo(TEST).exits(101).stdout_has(&note);
    student.xtask(&["status"]).stdout_has("doubling  in progress").stdout_has(&note);
    student.xtask(&["submit"]).exits(2).stdout_has(&note).stderr_has("nothing to submit");
}

#[test]
fn one_case_runs_in_the_debuggers_process_and_is_no_verdict() {
    let student = student();
    student.write(WORK, format!("// Sample comment.\n{}", double("println!(\"in {}\", std::process::id()); n * 2")));
    let binary = student.test_binary("doubling");
    let child =
        student.command(&binary).args(["--debug", "three"]).stdout(std::process::Stdio::piped()).spawn().unwrap();
    let id = child.id();
    let output = child.wait_with_output().unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout);
    for part in [&format!("in {id}\n"), &format!("b {WORK}:2"), "This run is no verdict"] {
        assert!(stdout.contains(part), "no {part:?} in:\n{stdout}");
    }
    assert_eq!(output.status.code(), Some(101));
    student.run(&binary, &["--debug", "thre"]).exits(101).stderr_has("`three`");
}

#[test]
fn status_follows_the_files() {
    let student = student();
    let states = |code: i32| {
        let survey = student.xtask(&["status", "--format=json"]).exits(code).json();
        json!([survey["exercises"][0]["state"], survey["exercises"][1]["state"], survey["next"]])
    };
    assert_eq!(states(1), json!(["not-started", "not-started", "doubling"]));
    student.cargo(TEST).exits(101);
    student.xtask(&["status"]).stdout_has("doubling  not edited").lacks("not started");
    student.write(WORK, double("n + 3")).write(OTHER_WORK, double("n +"));
    assert_eq!(states(2), json!(["in-progress", "does-not-compile", "doubling"]));
    student.xtask(&["status"]).stdout_has("in progress       1/4\n").stdout_has("other: error: expected expression");
    student.write(WORK, double("n + n")).write(OTHER_WORK, double("n * n"));
    assert_eq!(states(1), json!(["done", "not-started", "other"]));
    student.write(OTHER_WORK, double("n + n"));
    assert_eq!(states(0), json!(["done", "done", null]));
}

#[test]
fn an_exercise_is_not_done_until_its_questions_are_answered() {
    let student = Folder::quick_handout(&EDITIONS.second);
    let later = student.inside("exercises/week-02/later");
    later.write("src/repaired.rs", double("n + n"));
    student.xtask(&["status"]).stdout_has("0 of 3 exercises done").stdout_has("not written your answers in");
    let watch = casebook_tests::Watching::start(&student, &["later"]);
    watch.until("not written your answers in");
    later.write("answers.md", "Why?\nBecause.\n");
    watch.until("Done. later");
    watch.quit();
    student.xtask(&["status"]).stdout_has("1 of 3 exercises done").lacks("not written");
}
