//! The lessons that the course's own exercises are there to show.

use casebook_tests::Course;

pub const STATUS_LABEL_TRANSCRIPT: &str = "\
generation: scripted-course-candidates
candidate / ordinary: 2/2 passed
candidate / contract: 4/6 passed
repaired  / contract: 6/6 passed
regression: original cases retained
";

#[test]
fn status_label_prints_its_five_lines() {
    let course = Course::new();
    course.copy_real("week-01/status-label");
    course.cargo(&["test"]).exits(0).lacks("Compiling casebook").lacks("Compiling serde").lacks("warning");
    // With no reference to copy, the lines can only come from the run.
    course.remove("fixtures/transcripts");
    course.xtask(&["demo", "status-label"]).exits(0).stdout_is(STATUS_LABEL_TRANSCRIPT);
}

#[test]
fn repairing_the_dashboards_helper_alone_leaves_the_sample_wrong() {
    let course = Course::new();
    course.copy_real("week-01/dashboard");
    course
        .xtask(&["demo", "dashboard"])
        .exits(0)
        .stdout_has("helper_only / existing: 1/1 passed\n")
        .stdout_has("helper_only / helper: 6/6 passed\n")
        .stdout_has("helper_only / contract: 4/5 passed\n");
    let record = course.read_json(course.record_path("dashboard"));
    let observations = record["observations"].as_array().unwrap().iter();
    let failed: Vec<_> =
        observations.filter(|seen| seen["implementation"] == "helper_only" && seen["passed"] == false).collect();
    assert_eq!(failed.len(), 1, "{failed:#?}");
    assert_eq!(failed[0]["input"], course.read_json("fixtures/dashboard/sample.json"));
    assert_eq!(failed[0]["as_declared"], true);
}
