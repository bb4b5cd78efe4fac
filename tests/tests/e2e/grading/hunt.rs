//! `hunt` among a class.

use casebook_tests::Output;
use serde_json::{Value, json};

use super::school::*;

fn school() -> School {
    let school = School::new();
    let assume = "subject::double(n) }\n    assume double = |n: i32| (-40_000..40_000).contains(&n);";
    school.exercise.replace("tests/cases.rs", "subject::double(n) }", assume);
    school
}

fn hunt(school: &School, options: &[&str]) -> Output {
    school.course.xtask(&[&["hunt", "doubling", &school.at("class"), "--inputs", "200"], options].concat())
}

fn results(report: &Value) -> Vec<String> {
    let line = |it: &Value| format!("{} {}", it["student"].as_str().unwrap(), it["result"].as_str().unwrap());
    report["students"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn wrong_code_with_full_marks_is_found_and_the_new_table_takes_them_away() {
    let school = school();
    for table in ["cases/basic.json", "cases/contract.json", HIDDEN_TABLE] {
        school.exercise.edit_json(table, |table| table["timeout_ms"] = 300.into());
    }
    let secret = school.exercise.path("src/repaired.rs");
    school
        .hand_in("absolute", double("n.abs() * 2"))
        .hand_in("broken", BROKEN)
        .hand_in("capped", CAPPED)
        .hand_in("loops", double("while n < 0 { std::thread::park() } n * 2"))
        .hand_in("narrow", double("i32::from((n * 2) as i16)"))
        // It is wrong outside `assume`, and wherever it can read the answer.
        .hand_in(
            "right",
            double(&format!("if n > 50_000 || std::fs::read({secret:?}).is_ok() {{ 0 }} else {{ n << 1 }}")),
        )
        .hand_in(
            "stateful",
            "static CALLS: std::sync::Mutex<i32> = std::sync::Mutex::new(0);\n".to_owned()
                + &double("let mut calls = CALLS.lock().unwrap(); *calls += 1; n * 2 + *calls / 50"),
        );
    let report = hunt(&school, &["--format", "json", "--jobs", "1", "--answer", "all=yes"]).exits(1).json();
    let expected = [
        "absolute differs",
        "broken not-run",
        "capped fails-cases",
        "loops differs",
        "narrow differs",
        "right no-difference",
        "stateful no-difference",
    ];
    assert_eq!(results(&report), expected);
    assert_has(report["students"][6]["note"].as_str().unwrap(), "not in a fresh process");
    let findings = report["findings"].as_array().unwrap();
    assert!(findings.len() <= 2 && findings.iter().all(|it| it["function"] == "double"), "{report:#}");
    assert_eq!((&report["full_marks_lost"], &report["marks_changed"]), (&json!(3), &json!(4)));

    let run = hunt(&school, &["--jobs", "4", "--write", "hunted"]);
    run.exits(1).stdout_has("would change 4 marks, 3 of them from full marks").stdout_has("broken: compile-error");
    let written = school.exercise.read_json("cases/hunted.json");
    let inputs = |cases: &Value| cases.as_array().unwrap().iter().map(|it| it["input"].clone()).collect::<Vec<_>>();
    assert_eq!(inputs(&written["cases"]), inputs(&report["findings"]));
    school.grade("class", &[]).exits(0);
    let full: Vec<_> = school.marks().into_iter().filter(|mark| mark.ends_with(" 100")).collect();
    assert_eq!(full, ["right graded 100", "stateful graded 100"]);
}

#[test]
fn when_most_agree_against_the_repair_no_case_is_written() {
    let school = school();
    school
        .hand_in("ann", double("n.max(0) * 2"))
        .hand_in("bo", double("(n * 2).max(0)"))
        .hand_in("cy", double("n.max(0) * 2"));
    school.hand_in("dee", GOOD);
    // They differ from each other too.
    school.hand_in("cy", double("n.abs() * 2"));
    let run = hunt(&school, &["--write", "hunted", "--answer", "all=yes"]);
    run.exits(1).stdout_has("Most of the class differs from the repair").stdout_has("3 students differ");
    run.stdout_has("no finding").stdout_has("no table was written");
    assert!(!school.exercise.exists("cases/hunted.json"));
    let ruled_out = hunt(&school, &["--answer", "all=no"]);
    ruled_out.exits(0).lacks("keep state");
    ruled_out.stdout_has("ann, bo, cy: it differs where most of the class does");
}

#[test]
fn an_input_unlike_the_authors_is_a_question_until_it_is_answered() {
    let school = school();
    school.hand_in("absolute", double("n.abs() * 2")).hand_in("right", GOOD);
    school.hand_in("both", double("if n == 7 { 0 } else { n.abs() * 2 }"));
    let report = hunt(&school, &["--format=json"]).exits(1).json();
    assert_eq!(results(&report), ["absolute depends-on-answer", "both differs", "right no-difference"]);
    assert_eq!(report["students"][1]["input"], 7);
    let question = &report["questions"][0];
    let id = "double/input-not-negative";
    assert_eq!(
        [&question["id"], &question["function"], &question["students"]],
        [&json!(id), &json!("double"), &json!(["absolute"])]
    );
    assert!(question["input"].as_i64() < Some(0) && report["full_marks_lost"] == 1, "{report:#}");

    school.desk.remove("class/both");
    hunt(&school, &["--write=hunted"])
        .exits(1)
        .stdout_has("Must it work when the input is negative?")
        .stdout_has("no table");
    hunt(&school, &["--answer=double/input-negative=no"]).exits(2).stderr_has(&format!("did you mean `{id}`"));
    hunt(&school, &[&format!("--answer={id}=no")]).exits(0);
    assert_eq!(school.exercise.read_json("hunt.json"), json!({"format": 1, "answers": {id: "no"}}));
    hunt(&school, &["--answer=all=yes"]).exits(0);
    let run = hunt(&school, &[&format!("--answer={id}=yes"), "--write=hunted"]);
    run.exits(1).stdout_has("Put this in the README").stdout_has("1 of them from full marks");
    assert_eq!(
        school.exercise.read_json("cases/hunted.json")["cases"][0]["why"],
        "It has to work when the input is negative."
    );
}
