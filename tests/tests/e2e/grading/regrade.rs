//! Running again: after a kill, a correction or a late submission.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::Duration;

use super::school::*;

#[test]
fn a_killed_run_resumes() {
    let school = School::new();
    // The last student holds the run up for as long as the gate is shut.
    let waits =
        format!("while std::fs::read({:?}).is_err() {{ std::thread::yield_now() }} n * 2", school.at("gate/open"));
    school.hand_in("a", GOOD).hand_in("b", CAPPED).hand_in("c", double(&waits));
    school.exercise.edit_json("cases/basic.json", |table| table["timeout_ms"] = 600_000.into());
    ["gate", "tmp"].iter().for_each(|folder| fs::create_dir(school.at(folder)).unwrap());
    let options = ["--jobs", "1", "--allow-read", &school.at("gate")];
    let mut command = school.command("class", &options);
    let mut first = command.env("TMPDIR", school.at("tmp")).stdout(Stdio::null()).spawn().unwrap();
    let kept = || {
        let entries = fs::read_dir(school.at("out/cache")).into_iter().flatten().flatten();
        entries.filter(|entry| entry.path().extension().is_some_and(|it| it == "json")).count()
    };
    while kept() < 2 {
        assert!(first.try_wait().unwrap().is_none(), "the run ended by itself");
        std::thread::sleep(Duration::from_millis(10));
    }
    let second = school.grade("class", &options);
    first.kill().unwrap();
    first.wait().unwrap();
    second.exits(2).stderr_has("another run is writing");
    assert!(!school.desk.exists("out/grades.csv"));

    school.desk.write("gate/open", "");
    school.grade("class", &options).exits(0).stdout_has("3 students; compiled 1 submission\n");
    assert_eq!(school.marks(), ["a graded 100", "b graded 25", "c graded 100"]);
}

#[test]
fn a_regrade_builds_only_what_is_new_and_lists_the_changes() {
    let school = School::new();
    school.hand_in("ann", GOOD).hand_in("bo", CAPPED).hand_in("cy", BROKEN);
    school.grade("class", &[]).exits(0).stdout_has("compiled 3 submissions");

    // `three` is now 6 of 12.
    school.exercise.edit_json("cases/contract.json", |table| table["cases"][0]["points"] = 6.into());
    let run = school.grade("class", &[]);
    run.stdout_has("compiled 0 submissions")
        .stdout_has("1 mark changed since the last run\n  bo, doubling: 25 -> 50\n");

    // The contract now wants 6 for `four`, which is 2 of the 12.
    school.exercise.write("src/repaired.rs", double("if n == 4 { 6 } else { n * 2 }"));
    school.exercise.edit_json("cases/contract.json", |table| {
        table["cases"][1]["expected"] = 6.into();
        table["cases"][1]["fails"].as_object_mut().unwrap().remove("capped");
    });
    let run = school.grade("class", &[]);
    run.stdout_has("compiled 0 submissions").stdout_has("  ann, doubling: 100 -> 83.33\n  bo, doubling: 50 -> 66.67\n");

    school.hand_in("dee", double("if n == 4 { 6 } else { n + n }"));
    let run = school.grade("class", &[]);
    run.stdout_has("compiled 1 submission\n").stdout_has("1 mark changed").stdout_has("download -> 100\n");

    // Another file of the same length and the same time.
    let path = school.desk.path(format!("class/ann/{WORK}"));
    let before = fs::metadata(&path).unwrap();
    school.hand_in("ann", UNTOUCHED);
    File::options().write(true).open(&path).unwrap().set_modified(before.modified().unwrap()).unwrap();
    assert_eq!(fs::metadata(&path).unwrap().len(), before.len());
    school.grade("class", &[]).stdout_has("compiled 1 submission\n").stdout_has("ann, doubling: 83.33 -> 0\n");
    assert_eq!(school.marks(), ["ann graded 0", "bo graded 66.67", "cy compile-error 0", "dee graded 100"]);
}
