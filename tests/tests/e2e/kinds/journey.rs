//! All kinds in one exercise and beside each other, from the course to the marks.

use casebook_tests::{Course, Folder, Watching, unzipped};
use serde_json::json;

const HIDDEN_TESTS: &str = r#"use mixed::repaired::Tally;

#[test]
fn SECRET_name() { assert_eq!(Tally::of("a\u{3000}b").SECRET_words(), 2, "SECRET message"); }
"#;

fn tally(split: &str, more: &str) -> String {
    format!(
        "pub struct Tally(pub usize);\nimpl Tally {{\n    pub fn of(text: &str) -> Self {{ Self(text.{split}.count()) }}\n    {more}\n}}\n{}",
        main(split)
    )
}

fn main(split: &str) -> String {
    format!("pub fn main() {{ println!(\"{{}}\", std::fs::read_to_string(\"in.txt\").unwrap().{split}.count()) }}\n")
}

/// Its starter lacks the struct that the tests use, and its program is wrong.
fn add_mixed(course: &Course) -> String {
    course.xtask(&["new", "week-01/mixed", "--kind", "program"]).exits(0);
    let right = tally("split_whitespace()", "pub fn SECRET_words(&self) -> usize { self.0 }");
    let exercise = course.inside("exercises/week-01/mixed");
    exercise.write("src/candidate.rs", main("split(' ')")).write("src/repaired.rs", &right);
    exercise.write("tests/api.rs", "#[test]\nfn counts() { assert_eq!(mixed::repaired::Tally::of(\"a b\").0, 2) }\n");
    exercise.write("tests/more.rs", HIDDEN_TESTS).write("tests/spare.rs", "#[test]\nfn SECRET_spare() {}\n");
    exercise.write("cases/api.json", r#"{"tests": "tests/api.rs", "hint": "Sample hint."}"#);
    exercise.write("cases/more.json", r#"{"tests": "tests/more.rs", "hidden": true, "points": 2}"#);
    let case = json!({"id": "tab", "input": {"files": {"in.txt": "a\tb"}}, "expected": {"stdout": "2\n"}});
    exercise.write("cases/contract.json", json!({"program": "mixed", "cases": [case]}).to_string());
    course.xtask(&["pin", "mixed"]).exits(0);
    right
}

#[test]
fn every_kind_is_handed_out_worked_on_and_graded() {
    hand_out_work_and_grade(&Course::new());
}

#[test]
#[ignore = "builds the harness once more"]
fn also_when_cargo_gives_each_unit_its_own_folder() {
    let course = Course::under_new_layout();
    hand_out_work_and_grade(&course);
    course.xtask(&["bless"]).exits(0);
    course.cargo(&["test"]).exits(0).lacks("/deps/");
}

fn hand_out_work_and_grade(course: &Course) {
    let desk = Folder::empty();
    course.add_sample("week-01/doubling");
    course.xtask(&["new", "week-01/moves", "--kind", "compile"]).exits(0);
    let right = add_mixed(course);
    course.write("exercises/week-01/moves/src/candidate/draft.rs", "// SECRET, and no source declares it.");
    course.write("exercises/week-01/README.md", "A sample reading.");
    course.hand_out(&desk.inside("handout"), &[]).exits(0).stdout_has("tests/spare.rs is ungraded");
    let files = desk.files("handout");
    for (path, bytes) in files.iter().filter(|(path, _)| !path.starts_with("harness/") && !path.starts_with("xtask/")) {
        let inner = if path.ends_with(".zip") { unzipped(bytes).into_values().collect() } else { vec![bytes.clone()] };
        assert!(!String::from_utf8_lossy(&inner.concat()).contains("SECRET"), "{path}");
    }
    assert!(
        files.contains_key("exercises/week-01/README.md") && files.contains_key("exercises/week-01/mixed/src/main.rs")
    );

    let student = course.student(&files);
    let moves = "exercises/week-01/moves/src/repaired.rs";
    let mixed = "exercises/week-01/mixed/src/repaired.rs";
    let starters = [moves, mixed].map(|path| student.read(path));
    student.cargo(&["test", "-p", "moves"]).exits(101).stderr_has("error[E0382]");
    let run = student.cargo(&["test", "-p", "mixed"]);
    let counts = "mixed::repaired::api::counts";
    run.fails_only(&[counts, "mixed::repaired::contract::tab"]).failure_has(counts, "could not find `Tally`");
    run.failure_has(counts, "Sample hint.");
    let doubling = "exercises/week-01/doubling/src/repaired.rs";
    student.cargo(&["test", "-p", "doubling"]).fails_only(&["doubling::repaired::contract::three"]);
    student.write(doubling, course.read(doubling)).cargo(&["test", "-p", "doubling"]).exits(0);
    student.write(moves, format!("{}// Begun.\n", starters[0])).write(mixed, tally("split_whitespace()", ""));
    student.xtask(&["status"]).exits(2).stdout_has("2 of 3 exercises done").stdout_has("moves: hint: An array owns");
    let mut watch = Watching::start(&student, &["moves"]);
    assert!(watch.until("does not compile").contains("error[E0382]"));
    watch.press("h").until("An array owns");
    student.write(moves, course.read(moves));
    watch.until("all cases pass");
    watch.quit();
    student.cargo(&["test", "-p", "mixed", "--test", "api"]).exits(0).stdout_has("test counts ... ok");
    student.xtask(&["submit", "--out", &desk.path("class/public.zip").to_string_lossy()]).exits(0);

    desk.write(format!("class/untouched/{moves}"), &starters[0])
        .write(format!("class/untouched/{mixed}"), &starters[1]);
    desk.write(format!("class/right/{mixed}"), &right);
    let peek = "pub const PEEK: &str = include_str!(\"../tests/more.rs\");\n";
    desk.write(format!("class/peeks/{mixed}"), right + peek);
    let [class, out] = ["class", "out"].map(|name| desk.path(name).display().to_string());
    desk.write("lab.toml", "format = 1\nreveal = \"all\"\n[exercises]\ndoubling = 100\nmixed = 100\nmoves = 100\n");
    let lab = desk.path("lab.toml").display().to_string();
    course
        .xtask(&["grade", &class, "--out", &out, "--assignment", &lab])
        .exits(0)
        .stdout_has("tests/spare.rs is ungraded");
    let marks = desk.read("out/grades.csv");
    for mark in [
        "peeks,mixed,compile-error,0,",
        "public,doubling,graded,100,",
        "public,mixed,graded,50,",
        "public,moves,graded,100,",
        "right,mixed,graded,100,",
        "untouched,mixed,graded,0,",
        "untouched,moves,compile-error,0,",
    ] {
        assert!(marks.contains(mark), "no {mark} in:\n{marks}");
    }
    for student in ["public", "untouched"] {
        let page = desk.read(format!("out/feedback/{student}.html"));
        assert!(page.contains("a hidden test failed"), "{page}");
        assert!(!page.contains("SECRET") && !page.contains("more.rs"), "{page}");
    }
}
