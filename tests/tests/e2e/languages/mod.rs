//! What has to hold in every language, and what is particular to Python.

mod beginners;
mod both;
mod guards;
mod installed;
mod manual;
mod mixed;
mod rules;

use std::collections::BTreeMap;

use casebook_tests::{Folder, Output, checkout};
use serde_json::Value;

const EXERCISE: &str = "exercises/week-01/sample";

/// Makes a course with no Cargo.toml, whose one exercise has this repair and these cases of `f`.
fn python_course(manifest: &str, repair: &str, table: Value) -> Folder {
    let course = Folder::without_rust();
    course.write("fixtures/course.json", "{\"format\": 1}");
    let exercise = course.inside(EXERCISE);
    exercise.write("exercise.toml", format!("language = \"python\"\n{manifest}")).write("repaired.py", repair);
    exercise.write("candidate.py", "def f(*_):\n    return None\n").write("cases/public.json", table.to_string());
    settle(&course);
    course
}

#[track_caller]
fn settle(course: &Folder) {
    course.xtask(&["pin", "sample"]).exits(0);
    course.xtask(&["bless", "sample"]).exits(0);
}

/// What came of grading the folder `class` of a desk.
struct Graded {
    desk: Folder,
    run: Output,
    /// Each student has their status and their score, as in `graded 100`.
    marks: BTreeMap<String, String>,
}

impl Graded {
    #[track_caller]
    fn of(course: &Folder, desk: &Folder, exercise: &str) -> Self {
        let [class, out] = ["class", "out"].map(|name| desk.path(name).display().to_string());
        let run = course.xtask(&["grade", &class, "--out", &out, "--exercise", exercise]);
        run.require(desk.exists("out/grades.csv"), "marks");
        let row = |line: &str| {
            let cells: Vec<_> = line.split(',').collect();
            (cells[0].to_owned(), cells[2..4].join(" ").trim_end().to_owned())
        };
        Self { desk: desk.clone(), run, marks: desk.read("out/grades.csv").lines().skip(1).map(row).collect() }
    }

    /// The student has this mark, and reads these words.
    #[track_caller]
    fn gave(&self, student: &str, mark: &str, words: &str) {
        let page = self.desk.read(format!("out/feedback/{student}.html"));
        let page = page.replace("&#x2f;", "/").replace("&#x27;", "'").replace("&quot;", "\"");
        assert!(self.marks[student] == mark && page.contains(words), "{student}: {}\n{page}", self.marks[student]);
    }
}

#[test]
fn the_first_week_in_python_has_the_very_tables_of_the_rust_one() {
    let here = Folder::without_rust();
    let copies = here.files(checkout().join("xtask/teach/src/templates/python/first-week"));
    let tables =
        here.files(checkout().join("exercises/week-01")).into_iter().filter(|(path, _)| path.contains("/cases/"));
    let mut originals: Vec<_> = tables.map(|(path, _)| format!("exercises/week-01/{path}")).collect();
    originals.push("fixtures/dashboard/sample.json".to_owned());
    assert_eq!(Vec::from_iter(copies.keys().filter(|path| path.ends_with(".json"))), Vec::from_iter(&originals));
    for path in originals {
        assert!(copies[&path] == here.read(checkout().join(&path)).into_bytes(), "copy {path} again");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_new_python_course_prints_the_rust_ones_transcripts_and_stands_up_to_the_audit() {
    let course = Folder::without_rust();
    course.xtask(&["init", ".", "--language", "python"]).exits(0).stdout_has("next: `casebook test`");
    assert!(course.files("").keys().all(|path| !path.ends_with(".rs") && !path.contains("Cargo")));
    for name in ["status-label", "dashboard"] {
        let transcript = course.read(checkout().join(format!("fixtures/transcripts/{name}.txt")));
        course.xtask(&["demo", name]).exits(0).stdout_is(&transcript);
    }
    course.xtask(&["audit"]).exits(0);
    assert_eq!(course.xtask(&["status", "--format=json"]).json()["exercises"][0]["name"], "status-label");
    course.xtask(&["init", "--upgrade"]).exits(0);
    assert!(!course.exists("xtask"));
}
