//! A Python submission meets the same guards as a Rust one.

use casebook_tests::Folder;
use serde_json::json;

use super::{EXERCISE, Graded, python_course, settle};

const REPAIR: &str = "def f(n: int) -> int:\n    return n * 2  # SECRET-REPAIR\n";

fn course() -> Folder {
    let course =
        python_course("", REPAIR, json!({"function": "f", "cases": [{"id": "two", "input": 2, "expected": 4}]}));
    let exercise = course.inside(EXERCISE);
    let hidden =
        json!({"function": "f", "hidden": true, "cases": [{"id": "SECRET-ID", "input": 7351, "expected": 14702}]});
    exercise
        .write("cases/hidden.json", hidden.to_string())
        .write("secret_miss.py", "def f(n):\n    return n * n  # SECRET-MISS\n");
    exercise.write("exercise.toml", "language = \"python\" # SECRET-COMMENT\nnear_misses = [\"secret_miss\"]\n");
    settle(&course);
    course
}

#[test]
#[ignore = "needs Python"]
fn a_submission_finds_no_answer_and_keeps_nothing_between_cases() {
    let course = course();
    let desk = Folder::without_rust();
    let repair = course.path(EXERCISE).join("repaired.py");
    let searches = r#"
import gc, os, sys
def f(n):
    marks = ["SEC" + "RET", "sec" + "ret_miss", "147" + "02"]
    texts = [it for holder in gc.get_objects() if holder is not marks for it in gc.get_referents(holder) if type(it) in (str, bytes)]
    frame = sys._getframe(1)
    while frame:
        texts += [repr(getattr(it, "__dict__", it)) for it in frame.f_locals.values()]
        frame = frame.f_back
    for folder, _, names in os.walk(os.path.dirname(__file__)):
        texts += names + [open(os.path.join(folder, it)).read() for it in names]
    assert any("def f(n)" in str(it) for it in texts), "the search sees nothing"
    found = [it for it in map(str, texts) if any(mark in it for mark in marks) and it not in marks]
    assert not found, found
    return n * 2
"#;
    desk.write("class/searches/repaired.py", searches);
    desk.write("class/imports/repaired.py", "from secret_miss import f\n");
    desk.write("class/reads/repaired.py", format!("def f(n):\n    return open({repair:?}).read()\n"));
    desk.write("class/forks/repaired.py", "import os\ndef f(n):\n    os.fork()\n    return n * 2\n");
    let counts = "import sys\ndef f(n):\n    sys.calls = getattr(sys, 'calls', 1) + 1\n    return n * sys.calls\n";
    desk.write("class/counts/repaired.py", counts);
    let graded = Graded::of(&course, &desk, "sample");
    graded.gave("searches", "graded 100", "");
    graded.gave("counts", "graded 100", "");
    graded.gave("imports", "compile-error 0", "No module named");
    graded.run.stdout_has("the sandbox refused to start a process");
    assert_eq!(graded.marks["forks"], "needs-review");
    assert!(graded.marks["reads"] != "graded 100" && !desk.read("out/feedback/reads.html").contains("SECRET"));
}

#[test]
#[ignore = "needs Python"]
fn bytecode_gives_no_stale_pass_and_carries_no_answer() {
    let course = course();
    let exercise = course.inside(EXERCISE);
    exercise.run("python3", &["-m", "compileall", "--invalidation-mode=unchecked-hash", "."]).exits(0);
    let student = Folder::without_rust();
    course.xtask(&["handout", &student.root().to_string_lossy()]).exits(0).lacks("pycache");
    for (path, bytes) in student.files("") {
        let text = String::from_utf8_lossy(&bytes).to_lowercase();
        assert!(!path.contains("pyc") && (!text.contains("secret") || path.starts_with("harness/")), "{path}");
    }
    student.copy_in(&exercise.path("__pycache__"), format!("{EXERCISE}/__pycache__"));
    // Python itself would take the repair's bytecode.
    student.inside(EXERCISE).run("python3", &["-c", "import repaired; assert repaired.f(2) == 4"]).exits(0);
    student.xtask(&["test"]).exits(1).stdout_has("0/1 public cases pass");
}
