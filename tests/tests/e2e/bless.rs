//! Reference transcripts: the test that reads them, and the one verb that writes them.

use casebook_tests::{Course, SAMPLE_TRANSCRIPT};

const REFERENCE: &str = "fixtures/transcripts/doubling.txt";

#[test]
fn the_transcript_test_holds_the_reference_to_the_run() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    let binary = course.test_binary("doubling");
    let fails = |cause: &str| {
        let before = course.files("fixtures");
        course.run(&binary, &["transcript"]).exits(101).failure_has("doubling::transcript", cause);
        assert_eq!(course.files("fixtures"), before);
    };
    course.write(REFERENCE, format!("\u{feff}{}", SAMPLE_TRANSCRIPT.trim_end().replace('\n', "\r\n")));
    course.run(&binary, &["transcript"]).exits(0);
    course.write(REFERENCE, SAMPLE_TRANSCRIPT.replace("2/3", "3/3"));
    fails("- candidate / contract: 3/3 passed\n+ candidate / contract: 2/3 passed\n");
    course.write(REFERENCE, "");
    fails("is stale");
    course.remove(REFERENCE);
    fails("is missing; write it with `cargo xtask bless doubling`");
    course.write(REFERENCE, SAMPLE_TRANSCRIPT);
    exercise.replace("cases/secret.json", "25", "26");
    fails("did not come out as declared: doubling::candidate::secret::five");
}

#[test]
fn bless_writes_transcripts_and_nothing_else() {
    let course = Course::new();
    course.add_sample("week-01/doubling");
    course.add_sample("week-02/other");
    course.xtask(&["bless"]).exits(0).stdout_is("doubling: up to date\nother: up to date\n");
    let blessed = course.files("");
    course.remove("fixtures/transcripts");
    course.xtask(&["bless", "doubling"]).exits(0).stdout_is(&format!("doubling: wrote {REFERENCE}\n"));
    assert!(!course.exists("fixtures/transcripts/other.txt"));
    course.replace(REFERENCE, "2/3", "3/3");
    course.inside("exercises").xtask(&["bless"]).exits(0).stdout_has("+ candidate / contract: 2/3 passed\n");
    assert_eq!(course.files(""), blessed);
}

#[test]
fn bless_replaces_a_file_in_one_step() {
    let course = Course::new();
    course.add_sample("week-01/doubling");
    course.write(REFERENCE, "old\n");
    // A second name for the old file would show any writing into it.
    std::fs::hard_link(course.path(REFERENCE), course.path("old.txt")).unwrap();
    course.xtask(&["bless"]).exits(0);
    assert_eq!([course.read("old.txt"), course.read(REFERENCE)], ["old\n", SAMPLE_TRANSCRIPT]);
}

#[test]
fn a_failure_leaves_that_exercises_file_as_it_was() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    course.add_sample("week-02/other");
    course.write(REFERENCE, "old\n");
    for (file, old, new, exit, cause) in [
        ("src/repaired.rs", "n * 2", "if n == 5 { 0 } else { n * 2 }", 1, "doubling::repaired::secret::five"),
        ("src/candidate.rs", "n * n", "n * 2", 1, "but passes it"),
        ("src/repaired.rs", "n * 2", "n *", 2, "doubling does not compile"),
        ("cases/secret.json", "\"hidden\"", "\"hiden\"", 2, "hiden"),
    ] {
        let sound = exercise.read(file);
        exercise.replace(file, old, new);
        course.remove("fixtures/transcripts/other.txt");
        course.xtask(&["bless"]).exits(exit).stdout_has("left as it was").stderr_has(cause);
        assert_eq!(
            [course.read(REFERENCE), course.read("fixtures/transcripts/other.txt")],
            ["old\n", SAMPLE_TRANSCRIPT]
        );
        exercise.write(file, sound);
    }
}

#[test]
fn check_writes_nothing_and_fails_on_stale_missing_and_orphaned_files() {
    let course = Course::new();
    course.add_sample("week-01/doubling");
    course.write("fixtures/transcripts/._doubling.txt", "").write("fixtures/transcripts/README.md", "");
    course.xtask(&["bless", "--check"]).exits(0);
    let fails = |cause: &str| {
        let before = course.files("");
        course.xtask(&["bless", "--check"]).exits(1).stdout_has(cause);
        assert_eq!(course.files(""), before);
    };
    course.replace(REFERENCE, "2/3", "3/3");
    fails("- candidate / contract: 3/3 passed\n+ candidate / contract: 2/3 passed\n");
    course.remove(REFERENCE);
    fails("doubling.txt is missing");
    course.write(REFERENCE, SAMPLE_TRANSCRIPT).write("fixtures/transcripts/gone.txt", SAMPLE_TRANSCRIPT);
    fails("fixtures/transcripts/gone.txt is orphaned");
    course.xtask(&["bless"]).exits(0).stdout_has("gone.txt is orphaned");
    assert!(course.exists("fixtures/transcripts/gone.txt"));
}
