//! `predict` asks first, and only then runs and compares.

use std::fs::File;

use casebook_tests::{Output, xtask_binary};
use serde_json::{Value, json};

use super::editions::{DOUBLING, student};

const RECORD: &str = "out/observations.json";

fn agreements(record: &Value) -> Value {
    record["predictions"].as_array().unwrap().iter().map(|it| json!([it["id"], it["about"], it["agrees"]])).collect()
}

#[test]
fn typed_answers_are_compared_with_a_run() {
    let student = student();
    student.write("keys.txt", "9\n7\n\n\n");
    let mut predict = student.command(xtask_binary());
    predict.args(["predict", "doubling", "--out", "out"]).stdin(File::open(student.path("keys.txt")).unwrap());
    let run = Output::of(&mut predict);
    run.exits(1).stdout_has("observed: returns 9\n").stdout_has("1 of 2 predictions agreed").lacks("returns 16");
    let (asked, _) = run.stdout.rsplit_once("the contract requires: \n").unwrap();
    run.require(asked.contains("input:    3\n") && !asked.contains("returns"), "inputs and no outcome, while it asks");
    let record = student.read_json(RECORD);
    assert_eq!(record["evidence"], "executed");
    assert_eq!(agreements(&record), json!([["three", "candidate", true], ["three", "contract", false]]));
    student.xtask(&["verify", RECORD]).exits(0);

    student.replace(format!("{DOUBLING}/src/candidate.rs"), "n * n", "n * 2");
    predict.stdin(File::open(student.path("keys.txt")).unwrap());
    Output::of(&mut predict).exits(2).stderr_has("the candidate is not the one that the tables describe");
    assert_eq!(student.read_json(RECORD)["evidence"], "none");
}

#[test]
fn a_hand_trace_builds_nothing_and_is_never_taken_for_a_run() {
    let student = student();
    student.write(format!("{DOUBLING}/src/lib.rs"), "compile_error!(\"sample fault\");");
    let blank = student.xtask(&["predict", "doubling", "--questions"]).exits(0).stdout.clone();
    let trace = |answers: &str| {
        let arguments = ["predict", "doubling", "--hand-trace", "--answers", "answers.txt", "--out", "out"];
        student.write("answers.txt", answers).xtask(&arguments)
    };
    trace(&blank).exits(2).stderr_has("you made no prediction");
    trace("fuor candidate: 16").exits(2).stderr_has("answers.txt:1").stderr_has("`four candidate`");
    trace("four contract: 8\nfour contract: 9").exits(2).stderr_has("answered twice");
    trace("four contract: [8").exits(2).stderr_has("answers.txt:1: that starts like JSON");
    trace("# Sample comment\rfour contract: 8\r").exits(0);
    trace("four contract: panic").exits(1).stdout_has("differs");

    let filled =
        blank.replace("four candidate: ", "four candidate: 16").replace("four contract: ", "four contract: 8.0");
    trace(&format!("\u{feff}{}", filled.replace('\n', "\r\n")))
        .exits(0)
        .stdout_has("Nothing was run")
        .lacks("observed");
    let record = student.read_json(RECORD);
    assert_eq!(record["evidence"], "hand-trace");
    assert_eq!(agreements(&record), json!([["four", "candidate", true], ["four", "contract", true]]));
    student.xtask(&["verify", RECORD]).exits(2).stderr_has("hand trace");
}
