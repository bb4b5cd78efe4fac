//! The upload's two scripts, run as Gradescope runs them, against a temporary root.

use std::fs::{self, Permissions};
use std::io::Cursor;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::{env, path::PathBuf};

use casebook_tests::{Folder, Output, checkout, seed, seed_with_xtask_dependencies, unzipped};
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
        source.write(".cargo/config.toml", "[profile.dev.package.cargo-casebook]\ndebug = false\n");
        seed(&source.path("target"));
        seed_with_xtask_dependencies(&source.path("target"));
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

    assert_eq!(container.results(&[(WORK, GOOD)], true, 0)["score"], 20.0);
    let wrong = container.results(&[("repaired.rs", CAPPED)], false, 0);
    assert_eq!((&wrong["score"], &wrong["stdout_visibility"]), (&json!(5.0), &json!("hidden")));
    assert_has(output(&wrong), "0/1 hidden cases pass");
    assert_keeps_secrets(output(&wrong));
    let test = |name, status, visibility| json!({"name": name, "status": status, "visibility": visibility});
    let last = [test("contract::three", "passed", "visible"), test("contract::four", "failed", "visible")];
    assert_eq!(wrong["tests"].as_array().unwrap()[2..], last);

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
fn own_cases_are_marked_and_what_they_missed_waits_until_the_marks_are_published() {
    assert!(is_root(), "the scripts run submissions as another user, which only root can do");
    let school = School::with_own_cases();
    let container = Container::build(&school.desk, &upload(&school));
    let results = container.results(&[(WORK, GOOD), (MINE, &cases(&[(77, 154), (-1, -2)]))], false, 0);
    assert_eq!(results["score"], 15.0);
    assert_has(output(&results), "they caught 2 of 4");
    assert_keeps_secrets(output(&results));
    let tests = results["tests"].as_array().unwrap();
    tests
        .iter()
        .filter(|test| test["visibility"] == "visible")
        .for_each(|test| assert_keeps_secrets(&test.to_string()));
    assert_eq!(tests.last().unwrap()["visibility"], "after_published");
    assert_has(tests.last().unwrap()["output"].as_str().unwrap(), "SECRET: large.");
}
