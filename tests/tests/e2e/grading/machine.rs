//! A mark depends on the student's code and the exercise, and not on the machine or on what else is graded.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use casebook_tests::Output;
use serde_json::json;
use walkdir::WalkDir;

use super::school::*;

/// Grades one student at a time, and calls `meddle` with the files in the run's temporary folder once one is `started`.
fn grade_while(school: &School, meddle: impl FnOnce(Vec<PathBuf>)) -> Output {
    ["gate", "tmp"].iter().for_each(|folder| fs::create_dir(school.at(folder)).unwrap());
    let mut command = school.command("class", &["--jobs", "1", "--allow-read", &school.at("gate")]);
    command.env("TMPDIR", school.at("tmp"));
    let run = std::thread::spawn(move || Output::of(&mut command));
    let files = || WalkDir::new(school.at("tmp")).into_iter().flatten().map(|entry| entry.into_path());
    while !files().any(|path| path.ends_with("started")) {
        assert!(!run.is_finished(), "the run ended by itself: {}", run.join().unwrap());
        std::thread::sleep(Duration::from_millis(10));
    }
    meddle(files().collect());
    school.desk.write("gate/open", "");
    run.join().unwrap()
}

/// A right answer, which does `waiting` for as long as the gate is shut.
fn gated(school: &School, waiting: &str) -> String {
    let gate = school.at("gate/open");
    double(&format!(
        "while n == 4 && std::fs::read({gate:?}).is_err() {{ std::fs::write(\"started\", \"\").unwrap(); {waiting} }} n * 2"
    ))
}

#[test]
fn a_library_that_vanishes_is_no_compile_error_and_is_not_remembered() {
    let school = School::new();
    school.exercise.edit_json("cases/contract.json", |table| table["timeout_ms"] = 600_000.into());
    school.hand_in("a", gated(&school, "std::thread::yield_now()")).hand_in("b", GOOD).hand_in("c", BROKEN);
    let run = grade_while(&school, |files| {
        let is_harness = |path: &&PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("libcasebook-");
        assert_ne!(files.iter().filter(is_harness).map(|path| fs::remove_file(path).unwrap()).count(), 0);
    });
    run.exits(1);
    assert_eq!(school.marks(), ["a graded 100", "b needs-review", "c needs-review"]);
    school.grade("class", &[]).exits(0);
    assert_eq!(school.marks(), ["a graded 100", "b graded 100", "c compile-error 0"]);
}

#[test]
fn a_timeout_counts_only_when_it_happens_twice_and_the_run_says_so() {
    let school = School::new();
    school.exercise.edit_json("cases/contract.json", |table| {
        table["cases"][0]["timeout_ms"] = 200.into();
        table["cases"][1]["timeout_ms"] = 3000.into();
    });
    school.hand_in("held-up", gated(&school, "loop { std::thread::park() }"));
    school.hand_in("loops", double("while n == 3 { std::thread::park() } n * 2"));
    grade_while(&school, drop).exits(0).stdout_has("1 mark rests on a timeout").stdout_has("loops, doubling");
    assert_eq!(school.marks(), ["held-up graded 100", "loops graded 75"]);
}

#[test]
fn code_that_is_right_on_a_coin_toss_loses_the_case_in_a_regrade_too() {
    let school = School::new();
    let toss = "std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) % 4 != 0";
    (0..6).for_each(|copy| {
        _ = school.hand_in(&format!("s{copy}"), double(&format!("n * 2 + i32::from({toss}) // {copy}")))
    });
    for compiled in ["compiled 6 submissions", "compiled 0 submissions"] {
        school.grade("class", &[]).exits(0).stdout_has(compiled);
        assert!(school.marks().iter().all(|mark| mark.ends_with(" graded 0")), "{:?}", school.marks());
        assert_has(&school.feedback("s0"), "two different outcomes");
    }
}

#[test]
fn another_exercises_feature_changes_no_mark() {
    let school = School::new();
    let manifest = "[package]\nname = \"parts\"\nedition = \"2024\"\n\n[features]\nmore = []\n";
    school.course.write("parts/Cargo.toml", manifest);
    school.course.write("parts/src/lib.rs", "#[cfg(feature = \"more\")]\npub const TWO: i32 = 2;\n");
    let other = school.course.add_sample("week-02/other");
    for (exercise, features) in [(&school.exercise, json!([])), (&other, json!(["more"]))] {
        let parts = format!("[dependencies]\nparts = {{ path = \"../../../parts\", features = {features} }}");
        exercise.replace("Cargo.toml", "[dependencies]", &parts);
    }
    school.hand_in("ann", double("n * parts::TWO"));
    school.grade("class", &[]).exits(0);
    assert_eq!(school.marks(), ["ann compile-error 0", "ann missing 0"]);
}
