//! One class with every kind of submission, under both rules.

use std::fs;

use casebook_engine::hash::sha256;

use super::school::*;

/// Student, status, and the scores by the rules `repair` and `cases`.
const MARKS: &[(&str, &str, &str, &str)] = &[
    ("at-limit", "graded", "100", "100"),
    ("breaks-one", "graded", "87.5", "90"),
    ("breaks-two", "graded", "0", "0"),
    ("calls-the-candidate", "graded", "0", "20"),
    ("capped", "graded", "25", "40"),
    ("crlf", "graded", "100", "100"),
    ("does-not-compile", "compile-error", "0", "0"),
    ("empty", "missing", "0", "0"),
    ("exits", "graded", "0", "0"),
    ("folder-module", "graded", "100", "100"),
    ("good", "graded", "100", "100"),
    ("hangs-and-panics", "graded", "50", "60"),
    ("lacks-a-part", "needs-review", "", ""),
    ("lone", "graded", "25", "40"),
    ("misnamed", "needs-review", "", ""),
    ("own-tables", "graded", "25", "40"),
    ("untouched", "graded", "0", "20"),
    ("Zoë 李", "graded", "100", "100"),
];

fn hand_in_code(school: &School) {
    school
        .hand_in("good", GOOD)
        .hand_in("untouched", UNTOUCHED)
        .hand_in("capped", CAPPED)
        .hand_in("does-not-compile", BROKEN)
        .hand_in("breaks-one", double("if n == 0 { 1 } else { n * 2 }"))
        .hand_in("breaks-two", double("n * 2 + 1"))
        .hand_in("calls-the-candidate", double("crate::candidate::double(n)"))
        .hand_in("exits", double("println!(\"{}\", n * 2); std::process::exit(0)"))
        .hand_in("hangs-and-panics", double("match n { 3 => panic!(\"sample panic\"), 4 => loop {}, _ => n * 2 }"))
        .hand_in("crlf", GOOD.replace('\n', "\r\n"))
        .hand_in("Zoë 李", GOOD);
}

fn hand_in_forms(school: &School) {
    let class = school.hand_in("own-tables", CAPPED).desk.inside("class");
    class
        .inside("own-tables/exercises/week-01/doubling")
        .write("cases/contract.json", r#"{"function": "double", "cases": [{"id": "a", "input": 3, "expected": 9}]}"#)
        .write("src/lib.rs", format!("pub mod repaired {{ {GOOD} }}"))
        .write("tests/mine.rs", "")
        .write("Cargo.toml", "[package]\nname = \"doubling\"\n")
        .write("build.rs", "compile_error!(\"never built\");");
    class
        .write("folder-module/src/repaired/mod.rs", "mod twice;\npub use twice::double;\n")
        .write("folder-module/src/repaired/twice.rs", GOOD)
        .write("lone/repaired.rs", CAPPED)
        .write("lacks-a-part/repaired.rs", "mod helper;\npub use helper::double;\n")
        .write("lacks-a-part/helper.rs", GOOD)
        .write("misnamed/solution.rs", GOOD)
        .write("index.html", "");
    fs::create_dir(class.path("empty")).unwrap();
    // With its root, the most files that a repair may have.
    let modules: String = (0..199).map(|part| format!("mod part_{part};\n")).collect();
    class.write("at-limit/src/repaired.rs", modules + GOOD);
    (0..199).for_each(|part| _ = class.write(format!("at-limit/src/repaired/part_{part}.rs"), ""));
}

#[test]
fn every_kind_of_submission_gets_its_score() {
    let school = School::new();
    school.exercise.edit_json("cases/contract.json", |table| table["cases"][1]["timeout_ms"] = 500.into());
    [hand_in_code, hand_in_forms].iter().for_each(|hand_in| hand_in(&school));
    let line = |student: &str, status: &str, score: &str| format!("{student} {status} {score}").trim_end().to_owned();

    let run = school.grade("class", &[]);
    assert_eq!(school.marks(), MARKS.iter().map(|it| line(it.0, it.1, it.2)).collect::<Vec<_>>(), "{run}");
    run.exits(1).stdout_has("18 students; compiled 12 submissions\n").stdout_has("ignored: index.html\n");
    for (student, reason) in [
        ("lacks-a-part", "did not come with it: file not found for module `helper`"),
        ("misnamed", "solution.rs may be the work"),
    ] {
        let said = run.stdout.lines().find(|line| line.starts_with(&format!("needs review: {student},")));
        assert_has(said.unwrap_or(&run.stdout), reason);
    }
    assert!(school.desk.read("out/grades.csv").starts_with("student,exercise,status,score,max_score,late,"));
    for staff_see in [run.stdout.clone(), school.desk.read("out/grades.csv"), school.desk.read("out/report.html")] {
        assert_has(
            &staff_see.replace("&#x2f;", "/"),
            "doubling/Cargo.toml, exercises/week-01/doubling/cases/contract.json",
        );
        assert_has(&staff_see.replace("&#x2f;", "/"), "added exercises/week-01/doubling/build.rs, which was not run");
    }
    check_record(&school);
    check_feedback(&school);

    let run = school.grade("class", &["--scoring", "cases"]);
    assert_eq!(school.marks(), MARKS.iter().map(|it| line(it.0, it.1, it.3)).collect::<Vec<_>>(), "{run}");
    run.stdout_has("compiled 0 submissions").stdout_has("  untouched, doubling: 0 -> 20\n");
}

fn check_record(school: &School) {
    let record = school.record("breaks-one");
    let cases = record["cases"].as_array().unwrap().iter();
    let earned: Vec<_> = cases.map(|case| format!("{} {} {}", case["id"], case["passed"], case["earned"])).collect();
    let by_hand = [r#""zero" false -1.0"#, r#""two" true 0.0"#, r#""three" true 2.0"#, r#""four" true 2.0"#];
    assert_eq!(earned, [&by_hand[..], &[r#""SECRET-id" true 4.0"#]].concat());
    let hash = |text: String| sha256(text.as_bytes());
    assert_eq!(record["submission_sha256"][WORK], hash(school.desk.read(format!("class/breaks-one/{WORK}"))));
    let table = format!("exercises/week-01/doubling/{HIDDEN_TABLE}");
    assert_eq!(record["tables_sha256"][&table], hash(school.course.read(&table)));
    assert_eq!([&record["scoring"], &record["sandbox"]], ["repair", "landlock"]);
    assert_has(record["toolchain"].as_str().unwrap(), "rustc 1.");
}

fn check_feedback(school: &School) {
    for (student, part) in [
        ("capped", "doubling: 25 of 100"),
        ("capped", "Sample sentence."),
        ("capped", "Sample hint."),
        ("capped", "1 hidden cases pass"),
        ("untouched", "still the original bug"),
        ("does-not-compile", "mismatched types"),
        ("hangs-and-panics", "sample panic"),
        ("misnamed", "no mark yet"),
    ] {
        assert_has(&school.feedback(student), part);
    }
    let pages = school.desk.files("out/feedback");
    assert_eq!(pages.len(), MARKS.len());
    pages.values().for_each(|page| assert_keeps_secrets(&String::from_utf8_lossy(page)));
    assert_has(&school.desk.read("out/report.html"), "<b>3 students</b>: as the near miss capped. Sample sentence.");
}

#[test]
fn it_does_not_start_on_an_exercise_that_is_not_as_declared() {
    let school = School::new();
    school.hand_in("good", GOOD).exercise.replace("cases/contract.json", "\"expected\": 8", "\"expected\": 7");
    school.grade("class", &[]).exits(2).stderr_has("nothing was graded");
    assert!(!school.desk.exists("out/grades.csv"));
}
