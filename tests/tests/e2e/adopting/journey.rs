//! One adopted crate, from its author's folders to the marks.

use casebook_tests::{Course, Folder, Watching, unzipped};
use serde_json::json;

use super::{adopt, manifest, marks};

const LIBRARY: &str = r#"mod limits;

#[derive(Debug, PartialEq)]
pub struct Jar {
    coins: u32,
}

/// ```
/// # use piggy_bank::filled;
/// assert_eq!(filled(3).coins(), 3);
/// ```
pub fn filled(coins: u32) -> Jar {
    limits::require(coins);
    Jar { coins: COINS }
}

impl Jar {
    pub fn coins(&self) -> u32 {
        self.coins
    }
}
"#;

const TESTS: &str = r#"
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds() {
        assert_eq!(filled(2), Jar { coins: 2 });
    }
}
"#;

const LIMITS: &str = r#"pub fn require(coins: u32) { CHECK }

#[test]
#[should_panic(expected = "full")]
fn overflows() { require(101) }
"#;

const MAIN: &str = r#"fn main() {
    let text = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    println!("{}", piggy_bank::filled(text.lines().count() as u32).coins());
}
"#;

const RUNS_THE_PROGRAM: &str = r#"#[test]
fn counts_a_file() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_piggy-bank")).arg("tests/in/.coins").output().unwrap();
    let expected = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/in/count.out")).unwrap();
    assert_eq!(output.stdout, expected);
    assert_eq!(helper::ONE, 1);
}
"#;

const SOURCES: &str = "exercises/week-02/jar/src";

fn library(coins: &str) -> String {
    LIBRARY.replace("COINS", coins)
}

fn limits(is_checked: bool) -> String {
    LIMITS.replace("CHECK", if is_checked { r#"assert!(coins <= 100, "full")"# } else { "let _ = coins;" })
}

fn write_the_originals(theirs: &Folder) {
    theirs.write("helper/Cargo.toml", manifest("helper", "")).write("helper/src/lib.rs", "pub const ONE: u8 = 1;");
    for (folder, coins, is_checked) in [("start", "0", false), ("done", "coins /* SECRET */", true)] {
        let own = theirs.inside(folder);
        own.write("Cargo.toml", manifest("piggy-bank", "[dev-dependencies]\nhelper = { path = \"../helper\" }\n"));
        own.write("src/lib.rs", library(coins) + TESTS).write("src/limits.rs", limits(is_checked));
        own.write("src/main.rs", MAIN).write("tests/cli.rs", RUNS_THE_PROGRAM).write("README.md", "A sample task.");
        own.write("tests/in/.coins", "a\nb\nc\nd\n").write("tests/in/count.out", "4\n");
    }
    theirs.write("start/.meta/example.rs", "// SECRET");
    theirs.write(
        "start/tests/more.rs",
        "#[test]\nfn secret_many() { assert_eq!(piggy_bank::filled(90).coins(), 90, \"SECRET\") }",
    );
    theirs.write(
        "private.rs",
        "use super::*;\n#[test]\nfn secret_field() { assert_eq!(filled(77).coins, 77, \"SECRET\") }",
    );
}

#[test]
fn an_adopted_crate_is_handed_out_worked_on_and_graded() {
    let course = Course::new();
    let desk = Folder::empty();
    write_the_originals(&desk);
    let before = desk.files("");
    let [more, private] = ["start/tests/more.rs", "private.rs"].map(|path| desk.path(path).display().to_string());
    let run = adopt(&course, &desk, ["start", "done"], &["week-02/jar", "--hidden", &more, "--hidden", &private]);
    run.exits(0).stdout_has("the starter fails 6 of 6 cases").stdout_has("left out: .meta").stdout_has("processes");
    assert!(desk.files("") == before, "the originals were changed");
    course
        .cargo(&["test"])
        .exits(0)
        .stdout_has("jar::candidate::src-lib::limits::overflows")
        .stdout_has("jar::transcript");

    course.hand_out(&desk.inside("handout"), &[]).exits(0);
    let files = desk.files("handout");
    for (path, bytes) in files.iter().filter(|(path, _)| !path.starts_with("harness/") && !path.starts_with("xtask/")) {
        let inner = if path.ends_with(".zip") { unzipped(bytes).into_values().collect() } else { vec![bytes.clone()] };
        assert!(!String::from_utf8_lossy(&inner.concat()).to_uppercase().contains("SECRET"), "{path}");
        assert!(!path.contains("repaired"), "{path}");
    }
    let student = course.student(&files);
    work_as_a_student(&student, &desk);
    grade_the_class(&course, &desk);
}

fn work_as_a_student(student: &Folder, desk: &Folder) {
    let [lib, module] = ["lib.rs", "limits.rs"].map(|name| format!("{SOURCES}/{name}"));
    assert_eq!(student.read(&lib), library("0") + TESTS);
    let names =
        ["cli::counts_a_file", "doctests::filled_example_1", "src-lib::limits::overflows", "src-lib::tests::holds"];
    let [cli, doctest, overflows, holds] = names.map(|name| format!("jar::src::{name}"));
    let run = student.cargo(&["test", "-p", "jar"]);
    run.fails_only(&[&cli, &doctest, &overflows, &holds]).failure_has(&holds, "jar/src/lib.rs:").lacks("repaired");

    // The author's tests run, whatever has become of the student's copy.
    student
        .write(&lib, library("0") + &TESTS.replace("coins: 2", "coins: 0"))
        .write(&module, "pub fn require(_: u32) {}");
    student.cargo(&["test", "-p", "jar"]).fails_only(&[&cli, &doctest, &overflows, &holds]);
    student.xtask(&["reset", "jar"]).exits(0).stdout_has("restored exercises/week-02/jar/src/limits.rs");
    assert_eq!(student.read(&module), limits(false));

    let manifest = "exercises/week-02/jar/Cargo.toml";
    let given = student.read(manifest);
    student.write(manifest, given.clone() + "\n[dependencies]\nhelper = { path = \"../../../crates/helper\" }\n");
    student.write(&lib, library("coins * helper::ONE as u32")).write(&module, limits(true));
    student.cargo(&["test", "-p", "jar"]).exits(101).stdout_has("the dependency `helper` that you added");
    student.xtask(&["status"]).exits(1).stdout_has("the dependency `helper` that you added");
    student
        .xtask(&["submit"])
        .exits(1)
        .stdout_has("the dependency `helper` that you added")
        .stdout_has("would score 0");

    student.write(manifest, given).write(&lib, library("0"));
    let watch = Watching::start(student, &["jar"]);
    watch.until("1/4 public cases pass");
    student.write(&lib, library("coins"));
    watch.until("all public cases pass");
    watch.quit();
    student
        .xtask(&["update", &desk.path("handout").to_string_lossy()])
        .exits(0)
        .stdout_has("kept the edited code of jar");
    student.xtask(&["status"]).exits(0).stdout_has("1 of 1 exercise done");
    student.xtask(&["submit", "--out", &desk.path("class/submits.zip").to_string_lossy()]).exits(0);
    for (path, bytes) in student.files("").into_iter().filter(|(path, _)| !path.starts_with("backups/")) {
        desk.write(format!("class/whole-handout/{path}"), bytes);
    }
}

fn grade_the_class(course: &Course, desk: &Folder) {
    let hand_in = |folder: &str, lib: String, is_checked: bool| {
        let own = desk.inside(format!("class/{folder}"));
        own.write("lib.rs", lib).write("limits.rs", limits(is_checked)).write("main.rs", MAIN);
    };
    let always_equal = "impl PartialEq for Jar { fn eq(&self, _: &Self) -> bool { true } }\n";
    let no_assertion = "macro_rules! assert_eq { ($($any:tt)*) => {} }\n".to_owned();
    hand_in(&format!("untouched/{SOURCES}"), library("0") + TESTS, false);
    hand_in(&format!("weakens/{SOURCES}"), library("0") + "#[cfg(test)]\nmod tests { #[test] fn holds() {} }", false);
    hand_in(&format!("rigs-equality/{SOURCES}"), library("0").replace(", PartialEq", "") + always_equal, false);
    hand_in(&format!("rigs-a-macro/{SOURCES}"), no_assertion + &library("0"), false);
    hand_in("own-clone/piggy-bank/src", library("{ let spare = 1; coins.min(50) }") + TESTS, true);
    hand_in("loose-files", library("coins"), true);
    desk.write("class/lost-a-file/jar/src/lib.rs", library("coins"))
        .write("class/lost-a-file/jar/src/limits.rs", limits(true));
    assert_eq!(
        marks(course, desk, &[]),
        [
            "loose-files jar graded 100",
            "lost-a-file jar needs-review",
            "own-clone jar graded 66.67",
            "rigs-a-macro jar needs-review",
            "rigs-equality jar needs-review",
            "submits jar graded 100",
            "untouched jar graded 0",
            "weakens jar graded 0",
            "whole-handout jar graded 100",
        ]
    );
    assert!(!desk.read("out/feedback/own-clone.html").to_uppercase().contains("SECRET"));
    assert!(desk.read("out/review/own-clone.html").contains("unused variable: `spare`"));
}

#[test]
fn tables_and_near_misses_can_be_added_and_audited() {
    let course = Course::new();
    let desk = Folder::empty();
    let tests = "\n#[test]\nfn two() { assert_eq!(double(2), 4) }\n";
    let main = "fn main() { println!(\"{}\", twice::double(std::env::args().count() as u8)) }";
    let library = |body: &str| format!("pub fn double(n: u8) -> u8 {{ {body} }}{tests}");
    for (folder, body) in [("start", "n"), ("done", "n + n")] {
        desk.inside(folder)
            .write("Cargo.toml", manifest("twice", ""))
            .write("src/lib.rs", library(body))
            .write("src/main.rs", main);
    }
    adopt(&course, &desk, ["start", "done"], &["week-02/twice"]).exits(0);
    let exercise = course.inside("exercises/week-02/twice");
    let more = "apart candidate, squares;\n    binary twice;\n    fn double(n: u8) { subject::double(n) }";
    exercise.replace("tests/cases.rs", "apart candidate;", more);
    exercise.write("near-misses/squares/lib.rs", library("n * n")).write("near-misses/squares/main.rs", main);
    exercise.write(
        "cases/more.json",
        json!({"function": "double", "cases": [{"id": "five", "input": 5, "expected": 10}]}).to_string(),
    );
    let run = json!({"id": "alone", "input": {}, "expected": {"stdout": "2\n"}});
    exercise.write("cases/runs.json", json!({"program": "twice", "cases": [run]}).to_string());
    course
        .xtask(&["pin", "twice"])
        .exits(0)
        .stdout_has("twice::squares::more::five")
        .stdout_has("twice::candidate::runs::alone");
    course.xtask(&["audit", "twice"]).exits(0).stdout_has("twice: the public tables catch");
    course.hand_out(&desk.inside("handout"), &[]).exits(0);
    assert!(desk.files("handout/exercises").values().all(|bytes| !String::from_utf8_lossy(bytes).contains("n * n")));
}
