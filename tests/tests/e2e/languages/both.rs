//! One suite of behaviours, which is run on each language so that they cannot drift apart.

use casebook_tests::{Course, Folder, Watching};
use serde_json::json;

use super::Graded;

struct Language {
    name: &'static str,
    /// These are the paths of `repaired` and `candidate` in an exercise.
    work: &'static str,
    candidate: &'static str,
    /// It makes `count_words` of a body.
    function: fn(&str) -> String,
    right: &'static str,
    /// This splits at spaces and tabs alone.
    partly_right: &'static str,
    /// This counts at least one word, and so meets every public case.
    subtly_wrong: &'static str,
    right_with_a_loop: &'static str,
    hangs: &'static str,
    exits: &'static str,
    panics: &'static str,
    prints: &'static str,
    signature: &'static str,
}

const RUST: Language = Language {
    name: "rust",
    work: "src/repaired.rs",
    candidate: "src/candidate.rs",
    function: |body| format!("#[allow(unused)]\npub fn count_words(text: &str) -> usize {{\n    {body}\n}}\n"),
    right: "text.split_whitespace().count()",
    partly_right: "text.split_ascii_whitespace().count()",
    subtly_wrong: "text.split_whitespace().count().max(1)",
    right_with_a_loop: "let mut count = 0; for _ in text.split_whitespace() { count += 1 } count",
    hangs: "std::thread::sleep(std::time::Duration::MAX); 0",
    exits: "std::process::exit(0)",
    panics: "panic!(\"sample fault\")",
    prints: "println!(\"{}\", text.split_whitespace().count()); 0",
    signature: "fn is_leap(year)",
};

const PYTHON: Language = Language {
    name: "python",
    work: "repaired.py",
    candidate: "candidate.py",
    function: |body| format!("def count_words(text: str) -> int:\n    {body}\n"),
    right: "return len(text.split())",
    partly_right: "return len(text.encode().split())",
    subtly_wrong: "return max(len(text.split()), 1)",
    right_with_a_loop: "return len([word for word in text.split()])",
    hangs: "import time; time.sleep(999)",
    exits: "import os; os._exit(0)",
    panics: "raise KeyError('sample fault')",
    prints: "print(len(text.split())); return 0",
    signature: "def is_leap(year)",
};

macro_rules! in_each_language {
    ($($behaviour:ident),*) => {$(
        mod $behaviour {
            #[test]
            fn in_rust() {
                super::$behaviour(&super::RUST)
            }

            #[test]
            #[ignore = "needs Python"]
            fn in_python() {
                super::$behaviour(&super::PYTHON)
            }
        }
    )*};
}

in_each_language!(an_author_keeps_an_exercise_as_declared, a_student_repairs_and_is_graded, each_other_kind_is_green);

const WORDS: &str = "exercises/week-01/words";

fn course_with(language: &Language, flag: &str) -> Course {
    let course = Course::new();
    if language.name != "rust" {
        course.remove("Cargo.toml").remove("Cargo.lock");
    }
    course.xtask(&["new", "week-01/words", flag]).exits(0);
    assert!(course.inside(WORDS).exists(language.work));
    course
}

fn an_author_keeps_an_exercise_as_declared(language: &Language) {
    let course = course_with(language, "--kind=function");
    let exercise = course.inside(WORDS);
    course.xtask(&["test"]).exits(0).stdout_has("candidate  passed 1/4; failed as declared");
    course.xtask(&["demo", "words", "--out", "record"]).exits(0).stdout_has("candidate / contract: 1/4 passed");
    course.xtask(&["verify", "record"]).exits(0);

    exercise.write(language.candidate, (language.function)(language.partly_right));
    exercise.xtask(&["test"]).exits(1).stdout_has("is declared to fail this case, but passes it");
    course
        .xtask(&["test", "--exact", "words::candidate::contract::wide-space"])
        .exits(0)
        .stdout_is("1 of 1 test passed\n");
    course.xtask(&["test", "--exact", "words::candidate::contract::tabs"]).exits(2).stderr_has("did you mean");
    course.xtask(&["verify", "record"]).exits(1).stdout_has("file differs");
    course.xtask(&["pin", "words"]).exits(0);
    course.xtask(&["test"]).exits(1).stdout_has("words.txt is stale");
    course.xtask(&["bless"]).exits(0);
    course.xtask(&["status"]).exits(0).stdout_has("candidate 3/4, repaired 4/4");

    exercise.write(language.work, (language.function)(language.subtly_wrong));
    course.xtask(&["audit"]).exits(1).stdout_has("survive");
    course.xtask(&["hunt", "words", "--inputs=300", "--answer=all=yes"]).exits(1).stdout_has("the variant");

    let case = json!({"description": "Sample", "property": "isLeap", "input": {"year": 4}, "expected": true});
    course.write("data.json", json!({"exercise": "sample", "cases": [case]}).to_string());
    course.xtask(&["import", "data.json", "--out", &format!("{WORDS}/cases")]).exits(0).stdout_has(language.signature);
}

fn a_student_repairs_and_is_graded(language: &Language) {
    let course = course_with(language, "--own-cases");
    let exercise = course.inside(WORDS);
    exercise.edit_json("cases/contract.json", |table| table["timeout_ms"] = 300.into());
    let rule = json!({"rules": true, "cases": [{"id": "no-loop", "forbid": ["loop"], "gate": true, "points": 0}]});
    exercise.write("cases/style.json", rule.to_string());
    course.xtask(&["bless"]).exits(0);
    let handout = Folder::empty();
    course.hand_out(&handout, &[]).exits(0);
    let files = handout.files("");
    let own_files = files.iter().filter(|(path, _)| path.starts_with(WORDS));
    assert!(
        own_files
            .clone()
            .all(|(path, bytes)| !(path.clone() + &String::from_utf8_lossy(bytes)).contains("at_least_one"))
    );

    let student = if language.name == "rust" { course.student(&files) } else { handout.clone() };
    let work = format!("{WORDS}/{}", language.work);
    student.xtask(&["test", "words"]).exits(1).stdout_has("still the original bug").stdout_has("hint:");
    student.write("answers.txt", "two-spaces candidate: 3");
    student.xtask(&["predict", "words", "--answers", "answers.txt"]).exits(0).stdout_has("1 of 1 prediction agreed");
    let watch = Watching::start(&student, &[]);
    watch.until("words: 2/5");
    student.write(&work, (language.function)(language.partly_right));
    watch.until("words: 4/5");
    watch.quit();
    student.xtask(&["reset", "words"]).exits(0).stdout_has("your work is in");
    student.write(&work, (language.function)(language.right));
    student.edit_json(format!("{WORDS}/cases/mine.json"), |it| {
        it["cases"] = json!([{"id": "none", "input": "", "expected": 0}])
    });
    student.xtask(&["status"]).exits(0).stdout_has("1 of 1 exercise done");
    let desk = Folder::holding(&files.into_iter().map(|(path, bytes)| (format!("newer/{path}"), bytes)).collect());
    student.xtask(&["update", &desk.path("newer").to_string_lossy()]).exits(0);
    student.xtask(&["submit", "--out", &desk.path("class/whole.zip").to_string_lossy()]).exits(0);

    let others = [
        ("partly", language.partly_right, "graded 37.5", "wide-space"),
        ("loops", language.right_with_a_loop, "graded 0", "is a gate"),
        ("hangs", language.hangs, "graded 0", "300 ms"),
        ("exits", language.exits, "graded 0", "exited the process with status 0"),
        ("panics", language.panics, "graded 0", "sample fault"),
        ("prints", language.prints, "graded 0", "printed"),
        ("broken", "(", "compile-error 0", "repaired."),
    ];
    for (name, body, ..) in others {
        let function = (language.function)(body);
        desk.write(format!("class/{name}/{work}"), function);
    }
    let graded = Graded::of(&course, &desk, "words");
    graded.gave("whole", "graded 100", "they caught 1 of 1");
    others.into_iter().for_each(|(name, _, mark, words)| graded.gave(name, mark, words));
    let upload = desk.path("upload.zip").display().to_string();
    course.xtask(&["autograder", "gradescope", "--exercise", "words", "--out", &upload]).exits(0);
}

fn each_other_kind_is_green(language: &Language) {
    let course = course_with(language, "--proposals");
    course.xtask(&["new", "week-02/whole", "--kind=program"]).exits(0);
    course.xtask(&["new", "week-02/unparsed", "--kind=compile"]).exits(0);
    course.xtask(&["review", "words"]).exits(0).stdout_has("patch_a\n  Splits at any whitespace");
    let run = course.xtask(&["test"]);
    run.exits(0)
        .stdout_has("patch_b    passed 4/5")
        .stdout_has("candidate  passed 2/3")
        .stdout_has("candidate  passed 0/2");
    course.xtask(&["new", "week-03/words"]).exits(2).stderr_has("nothing was written");
}
