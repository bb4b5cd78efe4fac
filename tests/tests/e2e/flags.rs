//! An exercise behaves as a Rust test binary does, under cargo and under nextest.

use casebook_tests::{Course, Output};
use serde_json::Value;

const LESSON: &str = "\
doubling: 4 cases, 1 of them hidden
  candidate  passed 2/4; failed as declared: three, five
  repaired   passed 4/4
";

#[test]
fn filters_choose_the_tests() {
    let course = Course::new();
    course.add_sample("week-01/doubling");
    let binary = course.test_binary("doubling");
    course.run(&binary, &[]).exits(0).stdout_has("9 passed; 0 failed").stdout_has(LESSON);
    let chooses = |arguments: &[&str], wanted: &[&str]| {
        let run = course.run(&binary, arguments);
        let wanted: Vec<_> = wanted.iter().map(|name| format!("doubling::{name}")).collect();
        assert_eq!(run.passed(), wanted, "{run}");
        run.exits(0).stdout_has(&format!("{} filtered out", 9 - wanted.len())).lacks("4 cases");
    };
    chooses(&["three"], &["candidate::contract::three", "repaired::contract::three"]);
    chooses(&["repaired::secret", "transcript"], &["repaired::secret::five", "transcript"]);
    chooses(&["--exact", "doubling::repaired::basic::two"], &["repaired::basic::two"]);
    chooses(&["--exact", "two"], &[]);
    chooses(&["basic", "--skip", "candidate", "--skip=zero"], &["repaired::basic::two"]);
    chooses(&["--skip", "candidate", "--skip", "repaired"], &["transcript"]);
    chooses(&["--exact", "doubling::transcript", "--skip", "transcript"], &["transcript"]);
    chooses(&["--include-ignored", "transcript"], &["transcript"]);
    chooses(&["--ignored"], &[]);
    course.run(&binary, &["--exact", "doubling::repaired::basic::tow"]).exits(101).stderr_has("basic::two`?");

    // An editor's "Run Test" names the only `#[test]` that it can see.
    let from_an_editor = ["casebook_runs_the_cases", "--exact", "--nocapture", "--include-ignored"];
    course.run(&binary, &from_an_editor).exits(0).stdout_has("9 passed; 0 failed");
    course.replace("exercises/week-01/doubling/cases/basic.json", "\"expected\": 4", "\"expected\": 5");
    course.run(&binary, &from_an_editor).exits(101);
}

#[test]
fn flags_shape_the_output() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    exercise.replace("src/repaired.rs", "n * 2", "print!(\"got {n}\"); n * 2");
    let binary = course.test_binary("doubling");
    let run = |arguments: &[&str]| course.run(&binary, arguments);

    let listed = "doubling::candidate::secret::five: test\ndoubling::repaired::secret::five: test\n";
    run(&["--list", "five"]).exits(0).stdout_is(listed);
    assert_eq!(run(&["--list", "--format", "terse"]).exits(0).stdout.lines().count(), 9);
    run(&["-q"]).exits(0).stdout_has("\n.........\n").lacks("... ok");
    run(&[]).exits(0).lacks("got 3");
    for flag in ["--nocapture", "--no-capture", "--show-output"] {
        run(&[flag]).exits(0).stdout_has("doubling::repaired::contract::three printed:\n| got 3\n");
    }
    run(&["--test-threads", "1"]).exits(0).stdout_has("9 passed");
    run(&["--test-threads=0"]).exits(101).stderr_has("must be 1 or more");
    Output::of(course.command(&binary).env("RUST_TEST_THREADS", "0")).exits(101).stderr_has("must be 1 or more");
    for from_a_tool in [
        "-Z unstable-options --report-time --ensure-time --shuffle --fail-fast",
        "-Zunstable-options --shuffle-seed 7 --exclude-should-panic --force-run-in-process",
        "--shuffle-seed=7 --nocapture --no-capture -q --format pretty",
    ] {
        run(&from_a_tool.split(' ').collect::<Vec<_>>()).exits(0).stdout_has("9 passed");
    }
    run(&["--format", "junit"]).exits(101).stderr_has("status --format junit");
    let unknown = run(&["--no-such-flag"]);
    unknown.require(unknown.code != Some(0), "a failure").stdout_is("").stderr_has("--no-such-flag");

    exercise.replace("cases/basic.json", "\"expected\": 4", "\"expected\": 5");
    run(&["--color", "always"]).exits(101).stdout_has("\u{1b}[31m- 5");
    run(&[]).exits(101).lacks("\u{1b}");
    let events = run(&["--format", "json", "-Z", "unstable-options", "--nocapture"]);
    let events: Vec<Value> = events.exits(101).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(events.last().unwrap()["failed"], 3);
}

#[test]
fn an_exercises_name_serves_as_a_filter_for_the_course() {
    let course = Course::new();
    course.add_sample("week-01/first-sample");
    course.add_sample("week-02/second-sample");
    course.write("exercises/week-01/slides/talk.md", "# Sample slides\n");
    let before = course.files("exercises");
    assert_eq!(course.cargo(&["test"]).exits(0).passed().len(), 18);
    for arguments in [&["test", "second-sample"][..], &["test", "-p", "second-sample"]] {
        let run = course.cargo(arguments);
        assert_eq!(run.exits(0).lacks("first-sample::").passed().len(), 9, "{run}");
    }
    assert_eq!(course.files("exercises"), before, "tests write nothing in the tree");
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextest_gives_the_same_verdicts() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    exercise.replace("cases/basic.json", "zero", "ноль: with 'spaces'");
    course.cargo(&["nextest", "run"]).exits(0).stderr_has("9 tests run: 9 passed");
    exercise.replace("src/repaired.rs", "n * 2", "if n == 0 { std::process::exit(0) } n * 2");
    course
        .cargo(&["nextest", "run", "--no-fail-fast"])
        .exits(100)
        .stderr_has("9 tests run: 7 passed, 2 failed")
        .stderr_has("it exited the process with status 0");
}
