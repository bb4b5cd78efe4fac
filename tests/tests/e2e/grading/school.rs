//! A course to grade by, and a few submissions. Whatever no student may see holds the word SECRET.
//!
//! | case   | zero | two | three | four | hidden |
//! |--------|------|-----|-------|------|--------|
//! | points | 1    | 1   | 2     | 2    | 4      |
//!
//! The candidate fails the last three, which are 8 of the 10 points.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use casebook_tests::{Course, Exercise, Files, Folder, Output, xtask_binary, zipped};
use serde_json::{Value, json};

pub const WORK: &str = "exercises/week-01/doubling/src/repaired.rs";
pub const MINE: &str = "exercises/week-01/doubling/cases/mine.json";
pub const HIDDEN_TABLE: &str = "cases/a-secret.json";
pub const HIDDEN_INPUT: i32 = 7351;

/// 8 of 8.
pub const GOOD: &str = "pub fn double(n: i32) -> i32 {\n    n + n\n}\n";
/// As it is handed out.
pub const UNTOUCHED: &str = "pub fn double(n: i32) -> i32 {\n    n * n\n}\n";
/// The near miss, which mends `three` alone: 2 of 8.
pub const CAPPED: &str = "pub fn double(n: i32) -> i32 {\n    (n * 2).min(6)\n}\n";
pub const BROKEN: &str = "pub fn double(n: i32) -> i32 {\n    \"two\"\n}\n";

pub fn double(body: &str) -> String {
    format!("pub fn double(n: i32) -> i32 {{\n    {body}\n}}\n")
}

/// A student's table, of inputs with their expected answers.
pub fn cases(pairs: &[(i32, i32)]) -> String {
    let cases =
        pairs.iter().map(|(n, answer)| json!({"id": format!("{n}-gives-{answer}"), "input": n, "expected": answer}));
    json!({"cases": Vec::from_iter(cases)}).to_string()
}

pub fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    zipped(&files.iter().map(|(path, bytes)| (path.to_string(), bytes.to_vec())).collect::<Files>())
}

pub struct School {
    pub course: Course,
    pub exercise: Exercise,
    /// Holds the downloads, `class/` by default, and the results, in `out/`.
    pub desk: Folder,
}

impl School {
    pub fn new() -> Self {
        let course = Course::new();
        let desk = Folder::empty();
        // Root's workers run as other users, and no guard may seem to hold because of a folder's mode.
        for folder in [course.root(), desk.root()] {
            fs::set_permissions(folder, Permissions::from_mode(0o777)).unwrap();
        }
        let fails = |n: i32| json!({"candidate": {"returns": n * n}, "capped": {"returns": 6}});
        let contract = json!({
            "function": "double", "extends": "basic", "points": 2, "mistakes": {"capped": "Sample sentence."},
            "cases": [
                {"id": "three", "input": 3, "expected": 6, "fails": {"candidate": {"returns": 9}}},
                {"id": "four", "input": 4, "expected": 8, "fails": fails(4), "hint": "Sample hint."},
            ],
        });
        // By its name alone, this table would run first.
        let hidden = json!({
            "function": "double", "hidden": true, "mistakes": {"candidate": "SECRET sentence."},
            "cases": [{
                "id": "SECRET-id", "input": HIDDEN_INPUT, "expected": HIDDEN_INPUT * 2, "points": 4,
                "fails": fails(HIDDEN_INPUT), "why": "SECRET reason.", "hint": "SECRET hint.",
            }],
        });
        let exercise = course.add_sample("week-01/doubling").module("capped", CAPPED).table("contract", contract);
        exercise
            .remove("cases/secret.json")
            .write(HIDDEN_TABLE, format!("{hidden:#}"))
            .write("src/repaired.rs", double("n * 2 // SECRET"))
            .replace("tests/cases.rs", "candidate, ", "candidate, capped, ");
        Self { course, exercise, desk }
    }

    /// Half the mark is then for cases. Four targets each go wrong in one place: the near miss `secret_narrow` above
    /// 9000, `secret_shy` on 77, `secret_stuck` by hanging on 99, and the proposal `patch_b` below 0. `patch_a` is right.
    pub fn with_own_cases() -> Self {
        let school = Self::new();
        for (name, body) in [
            ("secret_narrow", "n.min(9000) * 2 // SECRET"),
            ("secret_shy", "if n == 77 { 0 } else { n * 2 } // SECRET"),
            ("secret_stuck", "while n == 99 { std::thread::park() } n * 2 // SECRET"),
            ("patch_b", "n.abs() * 2"),
            ("patch_a", "n << 1"),
        ] {
            let summary =
                if name.starts_with("patch") { format!("//! Sample summary of {name}.\n\n") } else { String::new() };
            school.exercise.write(format!("src/{name}.rs"), summary + &double(body));
            school.exercise.write("src/lib.rs", school.exercise.read("src/lib.rs") + &format!("pub mod {name};\n"));
            school.exercise.replace("tests/cases.rs", "repaired}", &format!("{name}, repaired}}"));
        }
        let more = "subject::double(n) }\n    // SECRET: the wrong one is first.\n    proposals patch_b, patch_a;\n    assume double = |n: i32| n < 20_000;";
        school.exercise.replace("tests/cases.rs", "subject::double(n) }", more);
        school.exercise.write("src/repaired.rs", double("while n == 13 { std::thread::park() } n * 2 // SECRET"));
        let case = |n: i32, name: &str, pin: Value| {
            let mut fails = json!({"candidate": {"returns": n * n}, "capped": {"returns": 6}, name: pin});
            fails.as_object_mut().unwrap().retain(|name, _| n > 0 || name != "capped");
            json!({"id": format!("SECRET-{n}"), "input": n, "expected": n * 2, "points": 0, "fails": fails})
        };
        let mut cases = [
            case(9001, "secret_narrow", json!({"returns": 18_000})),
            case(77, "secret_shy", json!({"returns": 0})),
            case(99, "secret_stuck", json!("timeout")),
            case(-3, "patch_b", json!({"returns": 6})),
        ];
        cases[0]["input"] = json!({"$file": "SECRET.json"});
        school.course.write("fixtures/SECRET.json", "9001");
        let mistakes =
            json!({"secret_narrow": "SECRET: large.", "secret_shy": "SECRET: shy.", "patch_b": "SECRET: sign."});
        let own = json!({"function": "double", "by": "student", "max_cases": 6, "timeout_ms": 200, "mistakes": mistakes, "cases": cases});
        school.exercise.write("cases/mine.json", format!("{own:#}"));
        school
    }

    pub fn hand_in(&self, student: &str, source: impl AsRef<[u8]>) -> &Self {
        self.desk.write(format!("class/{student}/{WORK}"), source);
        self
    }

    pub fn at(&self, path: &str) -> String {
        self.desk.path(path).display().to_string()
    }

    pub fn command(&self, download: &str, options: &[&str]) -> Command {
        let mut command = self.course.command(xtask_binary());
        command.args(["grade", &self.at(download), "--out", &self.at("out")]).args(options);
        command
    }

    #[track_caller]
    pub fn grade(&self, download: &str, options: &[&str]) -> Output {
        Output::of(&mut self.command(download, options))
    }

    /// `STUDENT STATUS SCORE` for each row of grades.csv, in which no name may hold a comma.
    pub fn marks(&self) -> Vec<String> {
        let row = |line: &str| {
            let cells: Vec<_> = line.split(',').collect();
            format!("{} {} {}", cells[0], cells[2], cells[3]).trim_end().to_owned()
        };
        self.desk.read("out/grades.csv").lines().skip(1).map(row).collect()
    }

    #[track_caller]
    pub fn record(&self, student: &str) -> Value {
        self.desk.read_json(format!("out/records/doubling/{student}.json"))
    }

    #[track_caller]
    pub fn feedback(&self, student: &str) -> String {
        self.desk.read(format!("out/feedback/{student}.html"))
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_keeps_secrets(text: &str) {
    for secret in ["SECRET", "a-secret", &HIDDEN_INPUT.to_string(), &(HIDDEN_INPUT * 2).to_string()] {
        assert!(!text.contains(secret), "{secret:?} is in:\n{text}");
    }
}
