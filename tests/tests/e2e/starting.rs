//! `init` and `new`: what they add, and what they leave alone.

use casebook_tests::{Course, Folder, checkout};

#[test]
fn an_exercise_with_own_cases_or_proposals_is_green_at_once() {
    let course = casebook_tests::Course::new();
    course.xtask(&["new", "week-01/caught", "--own-cases"]).exits(0);
    course.xtask(&["new", "week-01/reviewed", "--proposals"]).exits(0);
    course.cargo(&["test"]).exits(0).stdout_has("caught::at_least_one::mine::").stdout_has("reviewed::patch_b::mine::");
    course.xtask(&["review", "reviewed"]).exits(0).stdout_has("patch_a\n  Splits at any whitespace");
    course.xtask(&["review", "caught"]).exits(2).stderr_has("has no patches");
}

#[test]
fn init_keeps_a_repositorys_own_files_and_its_exercise_stands_up_to_the_audit() {
    let course = Folder::empty().inside("Мой курс");
    course.write("README.md", "mine").write("notes/plan.txt", "mine too");
    // As a killed `init` leaves it.
    course.copy_in(&checkout().join("harness/src"), "harness/src").write("xtask/.tmpAb3dE6.tmp", "half a file");
    course.xtask(&["init", "."]).exits(0).stdout_has("kept your README.md").stdout_has("next: `cargo test`\n");
    assert_eq!([course.read("README.md"), course.read("notes/plan.txt")], ["mine", "mine too"]);
    assert!(!course.exists("xtask/.tmpAb3dE6.tmp"));
    course.xtask(&["audit"]).exits(0).lacks("warning");

    let before = course.files("");
    for place in [".", "exercises/inner"] {
        course.xtask(&["init", place]).exits(2).stderr_has("is a course already");
    }
    course.xtask(&["init", "--upgrade"]).exits(0).stdout_has("this program's already");
    assert!(course.files("") == before);

    course.write("harness/src/lib.rs", "edited").write("xtask/src/gone/old.rs", "old").remove("harness/build.rs");
    let own = ["Cargo.toml", "Cargo.lock", ".cargo/config.toml", "exercises/week-01/word-count/src/lib.rs"];
    let mut wanted = before;
    for path in own {
        wanted.insert(path.to_owned(), b"the author's".to_vec());
        course.write(path, &wanted[path]);
    }
    course.inside("exercises").xtask(&["init", "--upgrade"]).exits(0).stdout_has("changed 3 files");
    assert!(course.files("") == wanted);
    assert_eq!(course.read(course.target().join("casebook/before-upgrade-1/harness/src/lib.rs")), "edited");
}

#[test]
fn init_writes_nothing_where_it_would_overwrite() {
    let folder = Folder::empty();
    for taken in [
        "Cargo.toml",
        "Cargo.lock",
        ".cargo/config.toml",
        "harness/mine.txt",
        "xtask/src/main.rs",
        "exercises/week-01/word-count/README.md",
        "fixtures/transcripts/word-count.txt",
    ] {
        folder.write(format!("course/{taken}"), "mine");
        folder.xtask(&["init", "course"]).exits(2).stderr_has("already; nothing was written");
        assert_eq!(Vec::from_iter(folder.files("course")), [(taken.to_owned(), b"mine".to_vec())]);
        folder.remove("course");
    }
    folder.xtask(&["init", "--upgrade"]).exits(2).stderr_has("nothing to upgrade");
    folder.write("file", "mine").xtask(&["init", "file"]).exits(2).stderr_has("is a file");
    assert_eq!(folder.read("file"), "mine");
}

#[test]
fn new_is_green_at_once_and_keeps_the_manifest_as_it_was_saved() {
    let course = Course::new();
    course.add_sample("week-01/doubling");
    let manifest = course.read("Cargo.toml").replace("doubling\",", "doubling\" # first").replace('\n', "\r\n");
    course.write("Cargo.toml", &manifest);
    // As a killed `new` leaves it.
    let template = checkout().join("xtask/teach/src/templates/exercise/candidate.in");
    course.copy_in(&template, "exercises/第 2 週/two-words/src/candidate.rs");
    course.inside("exercises/week-01").xtask(&["new", "第 2 週/two-words"]).exits(0).stdout_has("next: ");
    let enrolled = manifest.replace(" # first", ", # first\r\n    \"exercises/第 2 週/two-words\",");
    assert_eq!(course.read("Cargo.toml"), enrolled);
    course.cargo(&["test", "two-words"]).exits(0).stdout_has("two-words::transcript").lacks("warning");
}

#[test]
fn new_writes_nothing_under_a_name_that_is_taken_or_cannot_work() {
    let course = Course::new();
    course.add_sample("week-01/two-times");
    course.write("exercises/week-02/slides/one.txt", "mine").write("fixtures/transcripts/left-over.txt", "mine");
    let before = course.files("");
    for (place, cause) in [
        ("week-01/two-times", "has a package named"),
        ("week-09/two_times", "has a package named"),
        ("week-02/serde", "has a package named"),
        ("week-02/casebook", "has a package named"),
        ("week-02/slides", "exercises/week-02/slides exists already"),
        ("week-02/left-over", "left-over.txt exists already"),
        ("week-02/match", "keeps the name"),
        ("week-02/test", "keeps the name"),
        ("week-02/Two Words", "cannot be a crate's name"),
        ("../outside", "cannot be a week's folder"),
        ("rounding", "give a week and a name"),
    ] {
        course.xtask(&["new", place]).exits(2).stdout_is("").stderr_has(cause);
        assert!(course.files("") == before, "{place} changed the course");
    }
}
