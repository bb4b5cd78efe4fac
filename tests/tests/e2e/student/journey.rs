//! The real week 1, as a student gets it: moved elsewhere, with its own harness and its own xtask.

use casebook_tests::{Course, Folder, Output, backdate_tools, unzipped, xtask_binary};
use snapbox::{assert_data_eq, file};

const REPAIRED: &str = "exercises/week-01/dashboard/src/repaired";

#[test]
fn a_student_solves_the_dashboard_in_two_steps() {
    let student = {
        let course = Course::new();
        let folder = Folder::empty();
        for place in ["week-02/issue-sorter", "week-01/dashboard", "week-01/status-label"] {
            course.copy_real(place);
        }
        course.hand_out(&folder, &["--through", "week-01"]).exits(0);
        let student = Folder::for_building_tools("journey");
        student.copy_in(folder.root(), "");
        student
    };
    let handed_out = student.files("");
    backdate_tools(&student);
    let reads = |code: i32| {
        let run = student.cargo(&["test", "--locked", "-p", "dashboard", "--test", "cases", "--", "--test-threads=1"]);
        let lines = run.exits(code).lacks("warning").stdout.lines();
        lines.map(|line| format!("{}\n", line.split("; finished in").next().unwrap_or(line))).collect::<String>()
    };

    assert_data_eq!(reads(101), file!["../snapshots/dashboard-1-handed-out.txt"].raw());
    student.replace(format!("{REPAIRED}/label.rs"), "raw.to_ascii", "raw.trim().to_ascii");
    assert_data_eq!(reads(101), file!["../snapshots/dashboard-2-helper-only.txt"].raw());
    student.replace(
        format!("{REPAIRED}/mod.rs"),
        "build.status == \"fail\"",
        "status_label(&build.status) == \"failed\"",
    );
    assert_data_eq!(reads(0), file!["../snapshots/dashboard-3-solved.txt"].raw());

    let answers = "exercises/week-01/dashboard/ANSWERS.md".to_owned();
    student.write(&answers, student.read(&answers) + "A sample answer.\n");

    let launch = student.cargo(&["xtask", "--version"]);
    launch.exits(0).stderr_has("Building the course's tools").lacks("warning").lacks("Updating");
    student.cargo(&["xtask", "--version"]).exits(0).lacks("Building");
    assert_data_eq!(
        &student.inside(REPAIRED).cargo(&["xtask", "status"]).exits(1).stdout,
        file!["../snapshots/dashboard-4-status.txt"].raw()
    );
    student.cargo(&["xtask", "submit"]).exits(0).stdout_has("all public cases pass");
    let submitted: Vec<_> = unzipped(&student.files("")["submission.zip"]).into_keys().collect();
    assert_eq!(submitted, [answers, format!("{REPAIRED}/label.rs"), format!("{REPAIRED}/mod.rs")]);
    // Without cargo, nothing but the xtask itself can say where the shared libraries are.
    let mut installed = student.command(xtask_binary());
    Output::of(installed.arg("status").env_remove("LD_LIBRARY_PATH")).exits(1).stdout_has("1 of 2 exercises done");

    let manifest = "exercises/week-01/status-label/Cargo.toml";
    student.replace(manifest, "[package]", "[package").remove("exercises/week-01/dashboard");
    student.cargo(&["xtask", "reset", "dashboard"]).exits(101);
    let run = student.cargo(&["rescue", "reset", "dashboard"]);
    run.exits(2).stdout_has("restored ").stderr_has("run:\n    cargo rescue reset status-label\n");
    student.cargo(&["rescue", "reset", "status-label"]).exits(0).stdout_has(manifest).lacks("warning");
    student.remove("backups").remove("submission.zip").remove("target");
    assert!(student.files("") == handed_out);

    let help = student.cargo(&["xtask", "--help"]);
    let verbs = help.exits(0).stdout.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let verbs: Vec<_> = verbs.filter(|verb| !verb.starts_with('-')).collect();
    assert_eq!(
        verbs,
        [
            "test", "status", "demo", "verify", "review", "add-case", "watch", "predict", "reset", "update", "submit",
            "help"
        ]
    );
    assert_eq!(handed_out.keys().find(|path| path.contains("instructor") || path.contains("issue-sorter")), None);
    assert!(
        !student.read("Cargo.lock").contains("notify") && !student.read("xtask/versions.txt").contains("issue-sorter")
    );
    let built = student.cargo(&["tree", "--manifest-path=target/casebook/.launched/Cargo.toml", "--prefix=none"]);
    built.exits(0).stdout_has("\nnotify v").lacks("toml_edit v").lacks("minijinja v").lacks("\ncsv v");
}
