//! The upload's two scripts, run as Gradescope runs them, against a temporary root.

use std::env;
use std::fs::{self, Permissions};
use std::io::Cursor;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use casebook_tests::{
    Course, Folder, Output, as_the_checkout_builds, checkout, seed, seed_with_tools, seed_with_xtask_dependencies,
    unzipped, xtask_binary,
};
use serde_json::{Value, json};

use super::kernel::{is_root, without_landlock};
use super::school::*;

struct Container(Folder);

impl Container {
    fn build(root: &Folder, upload: &[u8]) -> Self {
        let source = root.inside("autograder/source");
        unzipped(upload).iter().for_each(|(path, bytes)| _ = source.write(path, bytes));
        // A real course has the xtask in its lock file and its profiles, and this one does not.
        source.copy_in(&checkout().join("Cargo.lock"), "course/Cargo.lock");
        let crates = ["cargo-casebook", "casebook-course", "casebook-teach"];
        source.write(
            ".cargo/config.toml",
            crates.map(|name| format!("profile.dev.package.{name}.debug = false\n")).concat(),
        );
        seed(&source.path("target"));
        seed_with_xtask_dependencies(&source.path("target"));
        seed_with_tools(&source.inside("course"), &source.path("target"));
        // All that the scripts would fetch is here already.
        for tool in ["apt-get", "curl", "rustup"].map(|name| format!("bin/{name}")) {
            root.write(&tool, "#!/bin/sh\necho \"$0 was called\" >&2\nexit 1\n");
            fs::set_permissions(root.path(tool), Permissions::from_mode(0o755)).unwrap();
        }
        let container = Self(root.clone());
        Output::of(&mut container.script("setup.sh")).exits(0).stdout_has("gets full marks here").lacks("was called");
        container
    }

    fn script(&self, name: &str) -> Command {
        let sysroot = Output::of(Command::new("rustc").arg("--print=sysroot")).stdout;
        let first = [self.0.path("bin"), PathBuf::from(sysroot.trim()).join("bin")];
        let path = env::join_paths(first.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
        let mut command = self.0.command("bash");
        as_the_checkout_builds(&mut command);
        command.arg(format!("source/{name}")).current_dir(self.0.path("autograder"));
        command.env("AUTOGRADER_ROOT", self.0.root()).env("PATH", path).env("CARGO_NET_OFFLINE", "true");
        // Cargo points this at the toolchain in root's home, which the copied rustc would take for its own.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    #[track_caller]
    fn results(&self, files: &[(&str, &str)], has_landlock: bool, exit: i32) -> Value {
        let submission = self.0.inside("autograder/submission");
        _ = fs::remove_dir_all(submission.root());
        files.iter().for_each(|(path, source)| _ = submission.write(path, source));
        let mut script = self.script("run_autograder");
        let run = Output::of(if has_landlock { &mut script } else { without_landlock(&mut script) });
        run.exits(exit).lacks("was called").lacks("Compiling");
        let results = self.0.read_json("autograder/results/results.json");
        assert_eq!(results["output_format"], "text");
        results
    }
}

fn output(results: &Value) -> &str {
    results["output"].as_str().unwrap()
}

/// All that Gradescope shows a student before the marks are published.
fn seen_at_once(results: &Value) -> Value {
    let mut seen = results.clone();
    let tests = seen["tests"].as_array_mut().expect("a list of tests");
    let has_hidden_test = tests.iter().any(|test| test["visibility"] == "after_published");
    tests.retain(|test| test["visibility"] == "visible");
    if has_hidden_test {
        seen["score"] = seen["score"].is_number().into();
    }
    assert_eq!(seen["stdout_visibility"], "hidden");
    seen
}

fn seen_once_published(results: &Value) -> &str {
    let last = results["tests"].as_array().unwrap().last().unwrap();
    assert_eq!(last["visibility"], "after_published");
    output(last)
}

fn upload(school: &School) -> Vec<u8> {
    let upload = school.at("tmp/autograder.zip");
    let arguments = ["autograder", "gradescope", "--exercise", "doubling", "--max-score", "20", "--out", &upload];
    school.course.xtask(&arguments).exits(0).stdout_has("It holds the answers");
    fs::read(upload).unwrap()
}

#[test]
fn the_uploads_scripts_can_be_run() {
    let mut zip = zip::ZipArchive::new(Cursor::new(upload(&School::new()))).unwrap();
    for script in ["setup.sh", "run_autograder"] {
        assert_has(&std::io::read_to_string(zip.by_name(script).unwrap()).unwrap(), "--container-mb 768");
        assert_eq!(zip.by_name(script).unwrap().unix_mode().unwrap() & 0o777, 0o755);
    }
}

#[test]
#[ignore = "needs root"]
fn the_scripts_grade_in_a_temporary_root() {
    assert!(is_root(), "the scripts run submissions as another user, which only root can do");
    let school = School::new();
    let root = &school.desk;
    let container = Container::build(root, &upload(&school));

    let right = container.results(&[(WORK, GOOD)], true, 0);
    assert_eq!(right["score"], 20.0);
    assert_has(output(&right), "all public cases pass");
    // This ends the process as the machine might, so the mark needs review.
    let kill = "unsafe extern \"C\" { safe fn raise(signal: i32) -> i32; } raise(9)";
    for (on_the_hidden_case, score, words) in
        [("0", 10.0, "0/1 hidden cases pass"), ("panic!()", 10.0, "Score: 10 of 20"), (kill, 0.0, "no mark yet")]
    {
        let probe = double(&format!("if n > 1000 {{ {on_the_hidden_case} }} else {{ n + n }}"));
        let results = container.results(&[(WORK, &probe)], true, 0);
        assert_eq!(seen_at_once(&results), seen_at_once(&right));
        assert_eq!(results["score"], score);
        assert_has(seen_once_published(&results), words);
    }
    // The sandbox refuses this call, so the mark needs review too.
    let refused = "std::process::Command::new(\"true\").status().unwrap(); 0";
    let unseen =
        container.results(&[(WORK, &double(&format!("if n > 1000 {{ {refused} }} else {{ n + n }}")))], true, 0);
    assert_eq!(seen_at_once(&unseen), seen_at_once(&right));
    assert_has(
        output(&container.results(&[(WORK, &double(&format!("_ = n; {refused}")))], true, 0)),
        "the sandbox refused",
    );
    let unfinished = container.results(&[(WORK, &double(&format!("_ = n; {kill}")))], true, 2);
    assert!(unfinished["score"].is_null() && output(&unfinished).contains("no mark yet"), "{unfinished}");

    let wrong = container.results(&[("repaired.rs", CAPPED)], false, 0);
    assert_eq!((&wrong["score"], &wrong["stdout_visibility"]), (&json!(5.0), &json!("hidden")));
    assert_has(output(&wrong), "Sample hint.");
    assert_keeps_secrets(&wrong.to_string());
    let test = |name, status, visibility| json!({"name": name, "status": status, "visibility": visibility});
    let last = [test("contract::three", "passed", "visible"), test("contract::four", "failed", "visible")];
    assert_eq!(wrong["tests"].as_array().unwrap()[2..4], last);

    let greedy = double("std::hint::black_box(vec![1u8; 700 << 20]).len() as i32 * 0 + n * 2");
    for (files, words) in [
        (&[(WORK, &*greedy)][..], "the limit is 512 MB"),
        (&[(WORK, BROKEN)], "mismatched types"),
        (&[("essay.pdf", "")], "there is no `repaired`"),
        (&[("a/repaired.rs", GOOD), ("b/repaired.rs", CAPPED)], "several different copies"),
    ] {
        let results = container.results(files, true, 0);
        assert_eq!(results["score"], 0.0);
        assert_has(output(&results), words);
    }

    // The one file that any user can read shows which protection is at work.
    root.write("open.txt", "");
    let repair = format!("autograder/source/course/{WORK}");
    let paths = ["open.txt", &repair, "autograder/results/results.json", "tmp/autograder.zip"].map(|it| school.at(it));
    let reads = double(&format!("panic!(\"{{:?}} {{n}}\", {paths:?}.map(|path| std::fs::read(path).is_ok()))"));
    let includes = format!("include!({:?});", paths[1]);
    for has_landlock in [true, false] {
        let results = container.results(&[(WORK, &reads)], has_landlock, 0);
        assert_has(output(&results), &format!("[{}, false, false, false]", !has_landlock));
        assert_keeps_secrets(output(&results));
        let results = container.results(&[(WORK, &includes)], has_landlock, 0);
        assert_eq!(results["score"], 0.0);
        assert_has(output(&results), "Permission denied");
    }

    root.write(format!("autograder/source/course/exercises/week-01/doubling/{HIDDEN_TABLE}"), "SECRET");
    let failed = container.results(&[(WORK, GOOD)], true, 2);
    assert!(failed["score"].is_null() && output(&failed).contains("no mark yet"), "{failed}");
}

#[test]
#[ignore = "needs root"]
fn own_cases_are_marked_and_what_came_of_them_waits_until_the_marks_are_published() {
    assert!(is_root(), "the scripts run submissions as another user, which only root can do");
    let school = School::with_own_cases();
    let container = Container::build(&school.desk, &upload(&school));
    let results = container.results(&[(WORK, GOOD), (MINE, &cases(&[(77, 154), (-1, -2)]))], false, 0);
    assert_eq!(results["score"], 15.0);
    assert_keeps_secrets(&seen_at_once(&results).to_string());
    assert_has(seen_once_published(&results), "they caught 2 of 4");
    assert_has(seen_once_published(&results), "SECRET: large.");

    // These ask the repair for an answer, and find that it hangs on 13.
    let asking = container.results(&[(WORK, GOOD), (MINE, &cases(&[(77, 0), (13, 26)]))], false, 0);
    assert_eq!(seen_at_once(&asking), seen_at_once(&results));
    assert_has(seen_once_published(&asking), "154");
    let unreadable = container.results(&[(WORK, GOOD), (MINE, "{\"cases\": [,]}")], false, 0);
    assert_has(output(&unreadable), "cases/mine.json:1");
}

#[test]
#[ignore = "needs root"]
fn a_whole_assignment_gets_the_marks_that_grade_gives() {
    assert!(is_root(), "the scripts run submissions as another user, which only root can do");
    let school = School::new();
    let desk = &school.desk;
    let shell = |text: &str| {
        let test = "#[test]\nfn greets() { assert_eq!(said(), b\"hi\\n\") }\n";
        format!(
            "pub fn said() -> Vec<u8> {{ std::process::Command::new(\"echo\").arg({text:?}).output().unwrap().stdout }}\n{test}"
        )
    };
    desk.write("start.rs", shell("")).write("done.rs", shell("hi"));
    let [start, done, lab, upload] = ["start.rs", "done.rs", "lab.toml", "upload.zip"].map(|name| school.at(name));
    school.course.xtask(&["adopt", "week-01/greeting", "--starter", &start, "--solution", &done]).exits(0);
    let rule = json!({"rules": true, "cases": [{"id": "tidy", "formatted": true, "forbid": ["slice::sort"]}]});
    school.exercise.write("cases/style.json", rule.to_string());
    let late = "due = 2027-02-05T23:59:00+01:00\nlate = { per_day = 0.1 }";
    desk.write(
        "lab.toml",
        format!("format = 1\n{late}\n[exercises]\ndoubling = 8\ngreeting = 3\n[by_hand]\nessay = 5\n"),
    );
    let run = school.course.xtask(&["autograder", "gradescope", "--assignment", &lab, "--out", &upload]);
    run.exits(0)
        .stdout_has("answers to doubling, greeting")
        .stdout_has("points to 11")
        .stdout_has("`essay` is marked by hand");

    let greeting = shell("hi");
    let files = [(WORK, CAPPED), ("exercises/week-01/greeting/src/lib.rs", &greeting)];
    files.iter().for_each(|(path, source)| _ = desk.write(format!("class/ann/{path}"), source));
    school.grade("class", &["--assignment", &lab]);
    assert_eq!(school.marks(), ["ann graded 2", "ann graded 3", "ann needs-review"]);

    let container = Container::build(desk, &fs::read(upload).unwrap());
    let score_at = |time: &str, own_deadline: &str| {
        let assignment = |due: &str| json!({"due_date": format!("2027-02-{due}T14:59:00.000000-08:00")});
        let metadata = json!({"created_at": time, "assignment": assignment("05"), "users": [{"assignment": assignment(own_deadline)}]});
        desk.write("autograder/submission_metadata.json", metadata.to_string());
        container.results(&files, false, 0)
    };
    let in_time = score_at("2027-02-05T14:59:30.5-08:00", "05");
    assert_eq!(in_time["score"], 5.0);
    assert_has(seen_once_published(&in_time), "doubling: 2 of 8\ngreeting: 3 of 3\n");
    assert_has(&seen_at_once(&in_time).to_string(), "greeting::src-lib::greets");
    assert_keeps_secrets(&seen_at_once(&in_time).to_string());
    assert_eq!(score_at("2027-02-06T15:01:00-08:00", "05")["score"], 4.0);
    assert_eq!(score_at("2027-02-06T15:01:00-08:00", "07")["score"], 5.0);
}

#[test]
fn the_time_that_a_submission_can_need_is_printed() {
    let school = School::new();
    school.exercise.edit_json(HIDDEN_TABLE, |table| table["timeout_ms"] = 30_000.into());
    let upload = school.at("upload.zip");
    let make = || school.course.xtask(&["autograder", "gradescope", "--exercise", "doubling", "--out", &upload]);
    // The limits are 50 s in all, 20 s of them public. Half a processor doubles them, and 2 minutes are for building.
    make().exits(0).stdout_has("time limit to 30 minutes").stdout_has("hangs on every case takes 6 minutes");
    school.exercise.edit_json(HIDDEN_TABLE, |table| table["timeout_ms"] = 600_000.into());
    make().exits(0).stdout_has("Gradescope allows 40").stdout_has("lower `timeout_ms`");
}

#[test]
fn a_repair_that_fails_in_the_sandbox_is_refused_where_there_is_one() {
    let course = Course::new();
    let folder = Folder::empty();
    let exercise = course.add_sample("week-01/doubling");
    exercise.write("src/repaired.rs", double("std::process::Command::new(\"true\").status().unwrap(); n * 2"));
    let cause = "the worked repair of doubling does not pass where submissions are graded";
    course.hand_out(&folder, &[]).exits(2).stderr_has(cause);
    assert_eq!(folder.files("").len(), 0);
    let mut command = course.command(xtask_binary());
    let run = Output::of(without_landlock(command.arg("handout").arg(folder.root())));
    run.exits(0).stdout_has("could not be tried in the sandbox");

    let upload = folder.path("upload.zip").display().to_string();
    course.xtask(&["autograder", "gradescope", "--exercise", "doubling", "--out", &upload]).exits(2).stderr_has(cause);
}

#[test]
#[ignore = "needs root and Python"]
fn a_course_in_python_is_graded_in_the_container() {
    assert!(is_root(), "the scripts run submissions as another user, which only root can do");
    let desk = School::new().desk;
    let course = Folder::without_rust();
    let with_the_images_python = |arguments: &[&str]| {
        Output::of(course.command(xtask_binary()).args(arguments).env("CASEBOOK_PYTHON", "/usr/bin/python3")).exits(0);
    };
    with_the_images_python(&["init", ".", "--language=python"]);
    with_the_images_python(&["autograder", "gradescope", "--exercise=status-label", "--out=upload.zip"]);
    let container = Container::build(&desk, &fs::read(course.path("upload.zip")).unwrap());
    let repair = "exercises/week-01/status-label/repaired.py";
    let reads = format!(
        "def status_label(raw):\n    return open({:?}).read()",
        desk.path("autograder/source/course").join(repair)
    );
    for has_landlock in [true, false] {
        assert_eq!(container.results(&[("lab1.py", &course.read(repair))], has_landlock, 0)["score"], 100.0);
        let results = container.results(&[("repaired.py", &reads)], has_landlock, 0);
        assert_has(output(&results), "PermissionError");
        assert_eq!(results["score"], 0.0);
    }
}
