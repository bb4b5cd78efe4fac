//! Casebook as someone who knows only Python gets it: from pip, in a new virtual environment.

use std::fs;
use std::process::Stdio;

use casebook_tests::{Folder, Output, checkout};
use serde_json::json;

use super::{EXERCISE, python_course};

/// A virtual environment outside the checkout.
struct Environment(Folder);

impl Environment {
    fn new() -> Self {
        let folder = Folder::without_rust();
        folder.run("python3", &["-m", "venv", "."]).exits(0);
        Self(folder)
    }

    /// Nothing else is on the `PATH`, and so no cargo.
    fn run(&self, here: &Folder, words: &[&str], keys: &str) -> Output {
        self.0.write("keys", keys);
        let mut command = here.command(self.0.path("bin").join(words[0]));
        command.args(&words[1..]).env("PATH", self.0.path("bin")).env_remove("CARGO").env_remove("CARGO_TARGET_DIR");
        Output::of(command.stdin(Stdio::from(fs::File::open(self.0.path("keys")).unwrap())))
    }
}

#[test]
#[ignore = "needs Python, and packages from its registry"]
fn pip_installs_it_from_git_and_from_a_wheel() {
    let desk = Folder::for_building_tools("wheel");
    let repository = desk.inside("repository");
    let listed =
        Output::of(desk.command("git").current_dir(checkout()).args(["ls-files", "-z", "-co", "--exclude-standard"]));
    for path in listed.exits(0).stdout.split('\0').filter(|path| checkout().join(path).is_file()) {
        repository.copy_in(&checkout().join(path), path);
    }
    for arguments in ["init -q", "add .", "-c user.name=sample -c user.email=sample@example.com commit -qm sample"] {
        let mut git = repository.command("git");
        Output::of(git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").args(arguments.split(' '))).exits(0);
    }
    // Pip builds the wheel with maturin, and keeps it for the commit that is named.
    let commit = repository.run("git", &["rev-parse", "HEAD"]).stdout;
    let from_git = Environment::new();
    let mut pip = desk.command(from_git.0.path("bin/pip"));
    pip.args([
        "install",
        "--cache-dir=cache",
        &format!("git+file://{}@{}", repository.root().display(), commit.trim()),
    ]);
    // In this profile, it finds the dependencies built.
    Output::of(pip.env("MATURIN_PEP517_ARGS", "--profile=dev")).exits(0);
    from_git.run(&desk, &["casebook", "--help"], "").exits(0).stdout_has("Usage: casebook ");

    let wheel = desk.files("cache/wheels").into_keys().find(|path| path.ends_with(".whl")).expect("a wheel");
    let from_wheel = Environment::new();
    from_wheel.run(&desk, &["pip", "install", &format!("cache/wheels/{wheel}"), "pytest"], "").exits(0);
    a_class_is_graded_and_pytest_runs_the_cases(&from_wheel, &desk);
    a_listed_package_is_there_for_students_and_in_grading(&from_wheel);
}

fn a_class_is_graded_and_pytest_runs_the_cases(python: &Environment, desk: &Folder) {
    python.run(desk, &["casebook", "init", "course", "--language", "python"], "").exits(0);
    let course = desk.inside("course");
    python.run(&course, &["casebook", "handout", "../handout"], "").exits(0);
    let student = desk.inside("handout");
    let label = student.inside("exercises/week-01/status-label");
    python
        .run(&label, &["pytest"], "")
        .exits(1)
        .stdout_has("2 failed, 4 passed")
        .stdout_has("repaired does not meet")
        .lacks("Traceback");
    let one = "exercise.toml::repaired/contract/padded-ok";
    python.run(&label, &["pytest", one, "--trace"], "p raw + 'SEEN'\nc\n").exits(1).stdout_has("' OK SEEN'");
    python
        .run(&label, &["casebook", "test", "--debug", "padded-ok"], "p raw + 'SEEN'\nc\n")
        .exits(1)
        .stdout_has("' OK SEEN'");
    label.write("repaired.py", "def (");
    python.run(&student, &["pytest"], "").exits(1).stdout_has("SyntaxError").stdout_has(" passed");
    label.copy_in(&course.path("exercises/week-01/status-label/repaired.py"), "repaired.py");
    python.run(&label, &["pytest"], "").exits(0).stdout_has("6 passed");
    python.run(&student, &["casebook", "submit", "--out", "../class/sample.zip"], "").exits(0);
    python
        .run(&course, &["casebook", "grade", "../class", "--exercise", "status-label", "--out", "../marks"], "")
        .exits(0);
    assert!(desk.read("marks/grades.csv").contains("sample,status-label,graded,100"));
}

fn a_listed_package_is_there_for_students_and_in_grading(python: &Environment) {
    let table = json!({"function": "f", "cases": [{"id": "sum", "input": [1, 2], "expected": 3}]});
    let course = python_course("", "def f(items): return sum(items)", table);
    let repair = "import numpy\ndef f(items: numpy.ndarray) -> int:\n    return int(items.sum())\n";
    course
        .inside(EXERCISE)
        .write("exercise.toml", "language = \"python\"\npackages = [\"numpy\"]")
        .write("repaired.py", repair);
    python.run(&course, &["casebook", "test"], "").exits(2).stdout_has("-m pip install numpy");
    python.run(&course, &["pip", "install", "--no-compile", "numpy"], "").exits(0);
    let desk = Folder::without_rust();
    desk.write("class/sample-a/repaired.py", repair);
    let [handout, class, out] = ["handout", "class", "out"].map(|name| desk.path(name).display().to_string());
    python.run(&course, &["casebook", "handout", &handout], "").exits(0);
    assert!(desk.read("handout/requirements.txt").starts_with("numpy=="));
    python.run(&course, &["casebook", "grade", &class, "--out", &out], "").exits(0);
    assert!(desk.read("out/grades.csv").contains("sample-a,sample,graded,100"));
}
