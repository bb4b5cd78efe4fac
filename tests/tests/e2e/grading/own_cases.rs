//! A student's own cases, from the handout to the mark.

use casebook_tests::{Folder, Watching, unzipped};
use serde_json::json;

use super::school::*;

const ALL: [(i32, i32); 4] = [(10_000, 20_000), (77, 154), (99, 198), (-1, -2)];

#[test]
fn a_handout_gives_nothing_away_and_a_run_says_what_the_cases_show() {
    let school = School::with_own_cases();
    let folder = Folder::empty();
    school.course.hand_out(&folder, &[]).exits(0);
    let mut files = folder.files("");
    files.extend(
        unzipped(&files["fixtures/handed-out/doubling.zip"]).into_iter().map(|(path, it)| (format!("zip/{path}"), it)),
    );
    for (path, bytes) in
        files.iter().filter(|(path, _)| !["harness/", "xtask/", "Cargo.lock"].iter().any(|it| path.starts_with(it)))
    {
        let text = format!("{path}\n{}", String::from_utf8_lossy(bytes));
        assert!(
            path.ends_with(".zip") || !["SECRET", "secret_", "patch_b, patch_a"].iter().any(|it| text.contains(it)),
            "{text}"
        );
    }
    assert_eq!(folder.read_json("fixtures/course.json")["handout"]["doubling"]["hidden_cases"], 1);
    let table = folder.read_json(MINE);
    assert_eq!(
        (&table["cases"], &table["max_cases"], &table["example"]["expected"]),
        (&json!([]), &json!(6), &json!(0))
    );

    let student = Folder::quick_handout(&folder.files(""));
    student.write(WORK, GOOD);
    student.cargo(&["test"]).exits(0).stdout_has("your cases: none yet").stdout_has("patch_b  still standing");
    student.xtask(&["status"]).exits(1).stdout_has("in progress").stdout_has("has no cases of yours yet");
    let review = student.xtask(&["review", "doubling"]);
    review
        .exits(0)
        .stdout_has("patch_a\n  Sample summary of patch_a.\n")
        .stdout_has("-     n * n\n+     n.abs() * 2\n");

    let watch = Watching::start(&student, &["doubling"]);
    watch.until("none yet");
    let own = json!([{"id": "minus", "input": -1, "expected": -2}, {"id": "copied", "input": 3, "expected": 6}]);
    student.edit_json(MINE, |table| table["cases"] = own);
    let screen = watch.until("patch_b  refuted by minus");
    assert!(
        ["patch_a  still standing", "anything: copied", "cannot show that a case is valid"]
            .iter()
            .all(|it| screen.contains(it)),
        "{screen}"
    );
    watch.quit();
    student.cargo(&["test"]).exits(0).stdout_has("patch_b  refuted by minus").lacks("not as handed out");
    student.xtask(&["submit"]).exits(0).stdout_has("meets 2 of your 2 cases");
    assert_eq!(Vec::from_iter(unzipped(&student.files("")["submission.zip"]).into_keys()), [MINE, WORK]);

    student.replace(MINE, "\"expected\": -2", "\"expected\": -2,");
    student.cargo(&["test"]).exits(101).stderr_has("cases/mine.json:");
    student.xtask(&["submit"]).exits(1).stdout_has("all public cases pass").stdout_has("your cases would score 0");
}

#[test]
fn cases_earn_by_what_they_catch_and_neither_part_spoils_the_other() {
    let school = School::with_own_cases();
    let leaning = json!({"cases": [
        {"id": "hurried", "input": 5, "expected": 10, "timeout_ms": 1, "points": 99, "fails": {"secret_shy": "crash"}},
        {"id": "loose", "input": 77, "expected": 150, "tolerance": {"absolute": 9}},
    ]});
    let late = [[(0, 0); 6].as_slice(), &ALL].concat();
    for (student, source, table) in [
        ("all", GOOD, cases(&ALL)),
        ("broken-code", BROKEN, cases(&ALL)),
        ("broken-table", GOOD, "{\"cases\": [".to_owned()),
        ("copies", GOOD, cases(&[(0, 0), (2, 4), (3, 6), (4, 8)])),
        ("every-answer", GOOD, cases(&[(-1, -2), (-1, 2), (-1, 0)])),
        ("half", GOOD, cases(&[(-1, -2), (-2, -4), (77, 154)])),
        ("hangs", GOOD, cases(&[(13, 26), (77, 154), (-1, -2)])),
        ("leans", GOOD, leaning.to_string()),
        ("outside", GOOD, cases(&[(30_000, 60_000)])),
        ("too-late", GOOD, cases(&late)),
        ("unsigned", UNTOUCHED, cases(&[(-5, 10), (77, 154), (10_000, 20_000)])),
    ] {
        school.hand_in(student, source).desk.write(format!("class/{student}/{MINE}"), table);
    }
    school.hand_in("no-table", GOOD).desk.write("class/only-table/mine.json", cases(&ALL));
    school.grade("class", &[]).exits(0).lacks("edited");
    let expected = [
        "all graded 100",
        "broken-code compile-error 50",
        "broken-table graded 50",
        "copies graded 50",
        "every-answer graded 50",
        "half graded 75",
        "hangs graded 62.5",
        "leans graded 50",
        "no-table graded 50",
        "only-table graded 50",
        "outside graded 50",
        "too-late graded 50",
        "unsigned graded 12.5",
    ];
    assert_eq!(school.marks(), expected);
    for (student, words) in [
        ("half", "Caught something: -1-gives--2 (1), -2-gives--4 (1), 77-gives-154 (1)."),
        ("half", "SECRET: large."),
        ("unsigned", "patch_b is wrong. SECRET: sign."),
        ("unsigned", "The case -5-gives-10 is invalid: the worked repair gives another answer."),
        ("hangs", "does not finish on this input"),
        ("outside", "outside the contract"),
        ("too-late", "Past the number of cases that count: 10000-gives-20000"),
        ("broken-table", "the file ends before the JSON does"),
    ] {
        assert_has(&school.feedback(student), words);
    }
    assert!(!school.feedback("half").contains("SECRET: shy") && !school.feedback("copies").contains("secret_"));
    assert_eq!(school.record("half")["own_cases"]["caught"], json!(["secret_shy", "patch_b"]));
    let report = school.desk.read("out/report.html");
    assert_has(&report, "<b>2 students</b>: expect what patch_b gives.");
    assert_has(&report, "Of 11 students who wrote cases.");
}

#[test]
fn a_hunt_tries_the_inputs_that_the_class_wrote() {
    let school = School::with_own_cases();
    school.hand_in("ann", GOOD).desk.write(format!("class/ann/{MINE}"), cases(&[(-12_347, -24_694)]));
    // No source spells the input that shows it.
    school.hand_in("bo", double("if n + 12_000 == -347 { 0 } else { n * 2 }"));
    let report = school
        .course
        .xtask(&["hunt", "doubling", &school.at("class"), "--inputs", "1", "--format", "json"])
        .exits(1)
        .json();
    assert_eq!((&report["findings"][0]["input"], &report["findings"][0]["differs"]), (&json!(-12_347), &json!(["bo"])));
}

#[test]
fn an_exercise_in_testing_alone_needs_no_repair() {
    let school = School::with_own_cases();
    let folder = Folder::empty();
    school.exercise.edit_json("cases/mine.json", |table| table["share"] = 1.into());
    school.exercise.edit_json("cases/mine.json", |table| _ = table.as_object_mut().unwrap().remove("max_cases"));
    school.course.hand_out(&folder, &[]).exits(0);
    let student = Folder::quick_handout(&folder.files(""));
    assert_eq!(student.read_json(MINE)["max_cases"], 20);
    student.cargo(&["test"]).stdout_has("Add up to 20");
    let case = |n: i32| json!({"id": n.to_string(), "input": n, "expected": n * 2});
    student.edit_json(MINE, |table| table["cases"] = json!([case(10)]));
    student.xtask(&["status"]).exits(1).stdout_has("in progress").stdout_has("no patch is refuted yet");
    student.edit_json(MINE, |table| table["cases"] = (-21..0).map(case).collect());
    student.xtask(&["status"]).exits(1).stdout_has("only the first 20 of your cases count");
    student.edit_json(MINE, |table| table["cases"] = json!([case(-1)]));
    student.xtask(&["status"]).exits(0).stdout_has("1 of 1 exercise done");
    school.hand_in("ann", BROKEN).desk.write(format!("class/ann/{MINE}"), cases(&ALL));
    school.hand_in("bo", GOOD).grade("class", &[]).exits(0);
    assert_eq!(school.marks(), ["ann graded 100", "bo missing 0"]);
}

#[test]
fn what_the_contract_leaves_open_catches_nothing() {
    let school = School::new();
    let pair = |body: &str| format!("pub fn pair(n: i32) -> Result<[i32; 2], &'static str> {{ {body} }}");
    let exercise = school.course.add("week-01/pairs");
    exercise.write("src/lib.rs", "pub mod candidate;\npub mod other;\npub mod repaired;");
    exercise.write("src/candidate.rs", pair("Ok([0, n])"));
    exercise.write("src/repaired.rs", pair(r#"if n < 0 { Err("negative number") } else { Ok([0, n]) }"#));
    exercise.write("src/other.rs", pair(r#"if n < 0 { Err("negative") } else { Ok([n.min(9), 0]) }"#));
    let binding = "use pairs::{candidate, other, repaired} as subject; fn pair(n: i32) { subject::pair(n) }";
    exercise.write("tests/cases.rs", format!("casebook::harness! {{ {binding} }}"));
    let public = json!([{"id": "a", "input": 1, "expected": [0, 1], "unordered": [""]}, {"id": "b", "input": -1, "error": "negative"}]);
    exercise.write("cases/contract.json", json!({"function": "pair", "cases": public}).to_string());
    let table = |case| json!({"function": "pair", "by": "student", "share": 1, "cases": [case]}).to_string();
    exercise.write("cases/mine.json", table(json!({"id": "a", "input": 10, "expected": [0, 10]})));
    school.course.xtask(&["pin", "pairs"]).exits(0);
    for (student, case) in [
        ("copies", json!({"input": 1, "expected": [0, 1]})),
        ("finds", json!({"input": 12, "expected": [0, 12]})),
        ("quotes", json!({"input": -2, "error": "negative number"})),
    ] {
        school.desk.write(format!("class/{student}/mine.json"), table(case));
    }
    school.grade("class", &["--exercise", "pairs"]).exits(0);
    assert_eq!(school.marks(), ["copies graded 0", "finds graded 100", "quotes graded 0"]);
}
