//! `demo` prints a transcript only for a run that earned it, and its record says what happened.

use casebook_tests::{Course, Output, SAMPLE_TRANSCRIPT, xtask_binary};
use serde_json::json;

#[test]
fn no_way_of_faking_success_gives_a_transcript_or_keeps_a_good_record() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    let repaired = "src/repaired.rs";
    let candidate = "src/candidate.rs";
    let recites = format!("print!({SAMPLE_TRANSCRIPT:?}); std::process::exit(n * 0)");
    let fakes = [
        (repaired, "n * 2", "n + 2", 1, "unexpected", "repaired does not meet this case"),
        (repaired, "n * 2", "panic!(\"{n}\")", 1, "unexpected", "a panic at"),
        (repaired, "n * 2", &recites, 1, "unexpected", "exited the process with status 0"),
        (candidate, "n * n", "n * 2", 1, "unexpected", "declared to fail this case, but passes it"),
        (candidate, "n * n", "if n == 3 { 7 } else { n * n }", 1, "unexpected", "not in the way declared"),
        (candidate, "n * n", "(n * n).max(1)", 1, "unexpected", "no pin declares that"),
        (repaired, "n * 2", "n * \"2\"", 2, "not-run", "doubling does not compile"),
        ("tests/cases.rs", "casebook::harness!", "fn main() {} #[cfg(false)] off!", 2, "not-run", "announced itself"),
        ("cases/basic.json", "\"input\": 2", "\"input\": \"2\"", 2, "unexpected", "does not fit"),
        ("cases/basic.json", "\"cases\"", "cases", 2, "not-run", "cases/basic.json:2"),
        ("Cargo.toml", "[lib]", "[lib", 2, "not-run", "cargo cannot read the workspace"),
    ];
    course.xtask(&["demo", "doubling"]).exits(0).stdout_is(SAMPLE_TRANSCRIPT);
    let path = course.record_path("doubling");
    let good = course.read(&path);
    for (file, old, new, exit, result, cause) in fakes {
        let sound = exercise.read(file);
        course.write(&path, &good);
        exercise.replace(file, old, new);
        let run = course.xtask(&["demo", "doubling"]);
        run.exits(exit).stdout_is("").stderr_has(cause);
        let record = course.read_json(&path);
        run.require(record["result"] == result, format_args!("the result {result} after {new:?}, in {record:#}"));
        assert_eq!(record["evidence"], if result == "not-run" { "none" } else { "executed" });
        assert_eq!(record["observations"] == json!([]), result == "not-run");
        exercise.write(file, sound);
    }
    course.xtask(&["demo", "doubling"]).exits(0);
    assert_eq!(course.read(&path), good);
}

#[test]
fn a_broken_manifest_voids_the_record_however_the_exercise_was_named() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    let names = [(&*course, "exercises/week-01/doubling/"), (&*course, "week-01/doubling"), (&*exercise, ".")];
    for (folder, name) in names {
        folder.xtask(&["demo", name]).exits(0).stdout_is(SAMPLE_TRANSCRIPT);
        exercise.replace("Cargo.toml", "[lib]", "[lib[");
        folder.xtask(&["demo", name]).exits(2);
        assert_eq!(course.read_json(course.record_path("doubling"))["result"], "not-run", "named {name}");
        exercise.replace("Cargo.toml", "[lib[", "[lib]");
    }
}

#[test]
fn it_works_from_any_folder_and_writes_where_it_is_told() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    exercise.inside("src").xtask(&["demo", "doubling", "--out", "../my run"]).exits(0).stdout_is(SAMPLE_TRANSCRIPT);
    assert_eq!(exercise.read_json("my run/observations.json")["result"], "as-declared");
    assert!(!course.exists(course.record_path("doubling")) && !course.exists("target"));

    course.xtask(&["demo", "doubling", "--out", "Cargo.toml"]).exits(2).stdout_is("").stderr_has("cannot write");
    course.xtask(&["demo", "dubling"]).exits(2).stdout_is("").stderr_has("`doubling`");
    course.xtask(&["demo"]).exits(2).stdout_is("");
    course.xtask(&["casebook", "demo", "doubling"]).exits(0).stdout_is(SAMPLE_TRANSCRIPT);
}

#[test]
fn a_reader_that_has_gone_is_no_cause_for_a_panic() {
    let course = Course::new();
    course.add_sample("week-01/doubling");
    let record = course.record_path("doubling");
    for arguments in [&["demo", "doubling"][..], &["verify", &record], &["status"], &["bless", "--check"]] {
        let (_, closed) = std::io::pipe().unwrap();
        Output::of(course.command(xtask_binary()).args(arguments).stdout(closed)).lacks("panicked");
    }
}

#[test]
fn the_transcript_follows_one_rule() {
    let course = Course::new();
    let table = |id: &str, extends: Option<&str>| {
        let mut table = json!({"function": "double", "cases": [{"id": id, "input": 2, "expected": 4}]});
        if let Some(extends) = extends {
            table["extends"] = extends.into();
        }
        table
    };
    let exercise = course
        .add_sample("week-01/doubling")
        .table("all", table("a", Some("contract")))
        .table("before", table("b", None))
        .table("edge", table("e", Some("basic")));
    exercise.edit_json("cases/secret.json", |table| table["extends"] = "before".into());
    exercise.replace(
        "tests/cases.rs",
        "{candidate, repaired} as subject;",
        "{repaired, candidate} as subject; generation = \"sample\";",
    );
    course.xtask(&["demo", "doubling"]).exits(0).stdout_is(
        "generation: sample\n\
         repaired  / all: 4/4 passed\n\
         repaired  / edge: 3/3 passed\n\
         repaired  / before: 1/1 passed\n\
         candidate / basic: 2/2 passed\n\
         candidate / contract: 2/3 passed\n\
         candidate / all: 3/4 passed\n\
         candidate / edge: 3/3 passed\n\
         candidate / before: 1/1 passed\n\
         regression: original cases retained\n",
    );
    exercise.remove("cases/all.json").remove("cases/edge.json").remove("cases/contract.json");
    course.xtask(&["demo", "doubling"]).exits(0).stdout_has("repaired  / basic: 2/2").lacks("regression");
}
