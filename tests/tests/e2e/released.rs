//! What users wrote and stored with earlier releases keeps working. Each release's README says how the files were made.

use std::path::PathBuf;
use std::sync::LazyLock;

use casebook_tests::{Course, Files, Folder, checkout};
use serde_json::json;

const WORK: &str = "exercises/week-01/shares/src/repaired.rs";

fn stored(path: &str) -> PathBuf {
    checkout().join("tests/released/a8c894a").join(path)
}

/// The stored course with today's tools, as `init --upgrade` leaves it.
fn course() -> Course {
    let course = Course::new();
    course.copy_in(&stored("course"), "");
    course.replace("Cargo.toml", "    \"harness\",\n    \"xtask\",\n", "");
    course.replace("Cargo.toml", "\"harness\"", &json!(checkout().join("harness")).to_string());
    course
}

static HANDOUT: LazyLock<Files> = LazyLock::new(|| Folder::empty().files(stored("handout")));

fn handout_with_work(handout: Folder) -> (Folder, String) {
    let work = handout.read(stored("course").join(WORK)) + "// My own.\n";
    handout.write(WORK, &work).copy_in(&checkout().join("Cargo.lock"), "Cargo.lock");
    (handout, work)
}

#[test]
fn a_course_passes_and_its_records_verify() {
    let course = course();
    let run = course.cargo(&["test"]);
    let counts = ["shares::", "nested::", "whole::", "part::"]
        .map(|exercise| run.exits(0).passed().iter().filter(|name| name.starts_with(exercise)).count());
    // Each case for each implementation, and the transcript.
    assert_eq!(counts, [11 * 3 + 1, 2 * 2 + 1, 1 + 1, 2 + 1], "{run}");
    course.xtask(&["verify", &stored("records/demo.json").to_string_lossy()]).exits(0).stdout_has("30 observations");
    course.xtask(&["demo", "shares"]).exits(0).stdout_is(&course.read("fixtures/transcripts/shares.txt"));
}

#[test]
fn a_handout_is_read_by_todays_verbs() {
    let (student, work) = handout_with_work(Folder::quick_handout(&HANDOUT));
    student.xtask(&["status"]).exits(0).stdout_has("10/10");
    student.xtask(&["reset", "shares"]).exits(0);
    assert_eq!(student.read(WORK).as_bytes(), HANDOUT[WORK]);
    assert!(student.files("backups").into_values().eq([work.into_bytes()]));
    student.xtask(&["verify", &stored("records/predict.json").to_string_lossy()]).exits(0).stdout_has("verified");
}

#[test]
fn a_handout_takes_an_update_and_keeps_the_work() {
    let course = course();
    let new = Folder::empty();
    course.replace("exercises/week-01/shares/cases/contract.json", "Nothing is lost.", "No cent is lost.");
    course.hand_out(&new, &["--through", "1"]).exits(0);
    let (student, work) = handout_with_work(Folder::holding(&HANDOUT));
    student.xtask(&["update", &new.root().to_string_lossy()]).exits(0).stdout_has("kept the edited code of shares");
    let (mut wanted, found) = (new.files(""), student.files(""));
    wanted.insert(WORK.to_owned(), work.into());
    let differing: Vec<_> = wanted.keys().chain(found.keys()).filter(|it| wanted.get(*it) != found.get(*it)).collect();
    assert!(differing.is_empty(), "{differing:#?}");

    // A student's own `update` is the release's. It needs these keys, and a true hash of each file.
    let [old, new_list] =
        [stored("handout"), new.path("")].map(|root| new.read_json(root.join("fixtures/course.json")));
    assert_eq!(new_list["format"], old["format"]);
    for (key, value) in old["handout"]["shares"].as_object().unwrap() {
        assert_eq!(&new_list["handout"]["shares"][key], value, "{key}");
    }
    for path in [WORK, "exercises/week-01/shares/cases/even.json", "fixtures/sample/word.txt"] {
        assert_eq!(new_list["files"][path], old["files"][path], "{path}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn results_are_regraded_to_the_same_marks_with_their_adjustments() {
    let course = course();
    let results = Folder::empty();
    results.copy_in(&stored("results"), "").remove("grades.csv").remove("gradebook.csv");
    let [download, export, out] =
        [stored("download"), stored("export.csv"), results.path("")].map(|path| path.display().to_string());
    let regrade = |most| {
        course.xtask(&["grade", &download, "--out", &out, "--week", "1", "--max-score", most, "--gradebook", &export])
    };
    // Only the stored results can tell that the adjustment was out of 10.
    regrade("20").exits(2).stderr_has("--adjust");
    regrade("10").exits(0).stdout_has("0 marks changed");
    // A note is for people, and may say more than it did.
    let marks = |path: PathBuf| {
        let rows = results.read(path);
        rows.lines().map(|row| row.split(',').take(7).collect::<Vec<_>>().join(",")).collect::<Vec<_>>()
    };
    assert_eq!(marks(results.path("grades.csv")), marks(stored("results/grades.csv")));
    for name in ["gradebook.csv", "adjustments.csv"] {
        assert_eq!(results.read(name), results.read(stored("results").join(name)));
    }
    assert!(results.files("feedback").keys().eq(results.files(stored("results/feedback")).keys()));
}

#[test]
#[cfg(target_os = "linux")]
fn results_of_fc1a8ac_are_regraded_from_the_copies_that_they_kept() {
    let course = course();
    for (platform, options, files) in [
        ("moodle", &[][..], &["totals.csv", "grades.csv", "gradebook.csv", "upload.csv"][..]),
        ("classroom", &["--week", "1", "--max-score", "10"], &["totals.csv", "grades.csv"]),
    ] {
        let stored = checkout().join("tests/released/fc1a8ac").join(platform);
        let results = Folder::empty();
        results.copy_in(&stored.join("results"), "");
        files.iter().for_each(|name| _ = results.remove(name));
        let [download, out] = [stored.join("download"), results.path("")].map(|path| path.display().to_string());
        let run = course.xtask(&[&["grade", &download, "--out", &out], options].concat());
        run.exits(0).stdout_has("0 marks changed").stdout_has("name your own file once");
        for name in files {
            assert_eq!(results.read(name), results.read(stored.join("results").join(name)), "{run}");
        }
    }
}
