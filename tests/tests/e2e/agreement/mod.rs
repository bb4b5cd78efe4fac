//! Cargo, a handout and `grade` give the same code the same verdict.

mod building;
mod dependencies;
mod ordinary;

use casebook_tests::{Course, Exercise, Folder};
use serde_json::{Value, json};

/// Adds an exercise whose `repaired` is `source`, with a case for each of its functions that is `expected` to give a value.
///
/// The functions take nothing. The candidate lacks them all.
fn add_table(course: &Course, name: &str, source: &str, expected: &Value) -> Exercise {
    let expected = expected.as_object().expect("values by function");
    let arms: String = expected.keys().map(|it| format!("        {it:?} => serde_json::json!({it}()),\n")).collect();
    let head = "pub fn run(function: &str) -> serde_json::Value";
    let run = format!("{head} {{\n    match function {{\n{arms}        _ => unreachable!(),\n    }}\n}}\n");
    let harness = "fn run(function: String) { subject::run(&function) }";
    let case = |(function, value): (&String, &Value)| {
        let fails = json!({"candidate": {"returns": "not written"}});
        json!({"id": function.replace('_', "-"), "input": function, "expected": value, "fails": fails})
    };
    let exercise = course
        .add(&format!("week-01/{name}"))
        .module("candidate", &format!("{head} {{\n    _ = function;\n    \"not written\".into()\n}}\n"))
        .module("repaired", &format!("{source}\n{run}"))
        .harness(&format!("casebook::harness! {{ use {name}::{{candidate, repaired}} as subject; {harness} }}\n"))
        .table("contract", json!({"function": "run", "cases": Vec::from_iter(expected.iter().map(case))}));
    exercise.replace("Cargo.toml", "[dependencies]", "[dependencies]\nserde_json.workspace = true");
    exercise
}

/// Hands out a course whose cases pass under cargo, and gives a student's copy.
fn handed_out(course: &Course) -> Folder {
    course.xtask(&["bless"]).exits(0);
    course.cargo(&["test"]).exits(0);
    let handout = Folder::empty();
    course.hand_out(&handout, &[]).exits(0);
    course.student(&handout.files(""))
}

/// The student's work on `exercises` passes under cargo and `submit`, and gets full marks.
fn require_full_marks(course: &Course, student: &Folder, exercises: &[&str]) {
    for exercise in exercises {
        student.cargo(&["test", "-p", exercise]).exits(0);
    }
    let desk = Folder::empty();
    let [class, zip, out] = ["class", "class/sample.zip", "out"].map(|name| desk.path(name).display().to_string());
    student.xtask(&["submit", "--out", &zip]).exits(0);
    let grading = course.xtask(&["grade", &class, "--out", &out]);
    grading.exits(0);
    let marks = desk.read("out/grades.csv");
    for exercise in exercises {
        grading.require(marks.contains(&format!("sample,{exercise},graded,100,")), format!("full marks in\n{marks}"));
    }
}

/// The same, for a student who writes just what the author did.
fn require_agreement(course: &Course, exercises: &[&str]) {
    let student = handed_out(course);
    for exercise in exercises {
        let sources = format!("exercises/week-01/{exercise}/src");
        for (path, bytes) in course.files(&sources).iter().filter(|(path, _)| path.starts_with("repaired")) {
            student.write(format!("{sources}/{path}"), bytes);
        }
    }
    require_full_marks(course, &student, exercises);
}
