//! `add-case`, from what a student types to the mark.

use std::fs::File;

use casebook_tests::{Course, Folder, Output, xtask_binary};
use serde_json::json;

use super::school::*;

fn typing(student: &Folder, arguments: &str, keys: &str) -> Output {
    student.write("target/keys", keys);
    let mut command = student.command(xtask_binary());
    command.arg("add-case").args(arguments.split(' '));
    Output::of(command.stdin(File::open(student.path("target/keys")).unwrap()))
}

fn student_of(course: &Course) -> Folder {
    let handout = Folder::empty();
    course.hand_out(&handout, &[]).exits(0);
    Folder::quick_handout(&handout.files(""))
}

#[test]
fn it_shows_the_students_answer_and_stores_the_contracts() {
    let school = School::with_own_cases();
    let student = student_of(&school.course);
    let before = student.read(MINE);
    typing(&student, "doubling skipped --input 7", "\n").exits(1).stdout_has("no case was added");
    for (arguments, keys, cause) in [
        ("doubling text --input seven", "14\n", "does not fit"),
        ("doubling outside --input 30000", "60000\n", "outside the contract"),
        ("doubling copy --like three", "6\n", "public case `three`"),
        ("doubling agreed --input 7", "y\n", "every public case expects a number"),
    ] {
        typing(&student, arguments, keys).exits(2).stderr_has(cause);
    }
    assert_eq!(student.read(MINE), before);

    typing(&student, "doubling minus --input -1", "-2\r\n").exits(0).stdout_has("yours:    1\n").stdout_has("differs");
    student.write(WORK, GOOD).write("input.json", "\u{feff}77\r\n");
    typing(&student, "doubling shy --file input.json", "same\n").exits(0).lacks("differs");
    typing(&student, "doubling shy --input 8", "16\n").exits(2).stderr_has("has a case `shy` already");
    let cases = json!([{"id": "minus", "input": -1, "expected": -2}, {"id": "shy", "input": 77, "expected": 154}]);
    assert_eq!(student.read_json(MINE)["cases"], cases);

    school.hand_in("ann", GOOD).desk.write(format!("class/ann/{MINE}"), student.read(MINE));
    school.grade("class", &[]).exits(0);
    assert_eq!(school.marks(), ["ann graded 75"]);
}

#[test]
fn parts_of_a_large_input_and_of_an_answer_can_be_changed() {
    let course = Course::new();
    course.copy_real("week-14/change-gate");
    course.xtask(&["bless"]).exits(0);
    let student = student_of(&course);
    let edited = "change-gate edited --like ordinary-mended --set attempt/changed/src/fees.rs=12";
    typing(&student, edited, "{\"accepted\": false}\n").exits(2).stderr_has("has the keys accepted, checks, refused");
    typing(&student, &format!("{edited} --set attempt/summary=a\\nb"), "same\n").exits(2).stderr_has("double quotes");
    typing(&student, "change-gate other --like climbs-out", "").exits(2).stderr_has("calls `permits`");
    typing(&student, edited, "{\n\"accepted\": false, \"refused\": 0,\n\"checks\": {\"test\": \"missing\"}\n}\n")
        .exits(0);
    typing(&student, &edited.replace("edited", "part"), "/checks/test = missing\n").exits(0);
    let table = student.read_json("exercises/week-14/change-gate/cases/mine.json");
    assert_eq!(table["cases"][0]["input"]["attempt"]["changed"], json!({"src/fees.rs": "12"}));
    assert_eq!(table["cases"][0]["expected"], json!({"accepted": false, "refused": 0, "checks": {"test": "missing"}}));
    assert_eq!(table["cases"][1]["expected"]["checks"], json!({"test": "missing"}));
}

#[test]
fn it_stores_no_more_of_an_error_than_the_contract_fixes() {
    let course = Course::new();
    let shout = |is_blank: &str, message: &str| {
        format!(
            "pub fn shout(it: &str) -> Result<String, String> {{\n\
             if {is_blank} {{ Err({message:?}.to_owned()) }} else {{ Ok(it.to_uppercase()) }} }}"
        )
    };
    let cases = json!([{"id": "one", "input": "a", "expected": "A"}, {"id": "none", "input": "", "error": "blank"}]);
    let model = json!([{"id": "space", "input": " ", "error": "blank", "fails": {"lenient": {"returns": " "}}}]);
    course
        .add("week-01/shouting")
        .module("candidate", &shout("false", ""))
        .module("lenient", &shout("it.is_empty()", "blank"))
        .module("repaired", &shout("it.trim().is_empty()", "it is blank"))
        .harness(
            "casebook::harness! { use shouting::{candidate, lenient, repaired} as subject;\n\
             fn shout(it: String) { subject::shout(&it) } }",
        )
        .table("contract", json!({"function": "shout", "cases": cases}))
        .table("mine", json!({"function": "shout", "by": "student", "cases": model}));
    course.xtask(&["pin", "shouting"]).exits(0);
    course.xtask(&["bless"]).exits(0);
    let student = student_of(&course);
    let exercise = student.inside("exercises/week-01/shouting");
    exercise.write("src/repaired.rs", shout("it.trim().is_empty()", "my own words for blank"));
    typing(&student, "shouting tab --input \"\\t\"", "same\n").exits(0);
    assert_eq!(exercise.read_json("cases/mine.json")["cases"][0]["error"], "blank");
    typing(&student, "shouting word --input panic", "PANIC\n").exits(2).stderr_has("double quotes");

    exercise.write("src/repaired.rs", "broken");
    typing(&student, "shouting unchecked --input 7", "\"7\"\n").exits(0).stdout_has("the input was not checked");
}
